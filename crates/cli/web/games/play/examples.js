/** Rows and columns, then the nuts in each square. */
const NUT_BAR = `4 5
1 2 0 3 1
2 1 1 0 3
0 3 2 1 2
1 1 3 1 2
`;

export const EXAMPLES = [
  { title: "Nim", position: "nim 3 5 7 11" },
  { title: "Poisoned bar", position: "poisoned-chocolate 5x7@2,3" },
  { title: "Nut bar", position: "nut-chocolate bar.txt", "box/nut-chocolate/1": NUT_BAR },
  { title: "Chomp", position: "chomp 4x7" },
  { title: "Cram", position: "cram 4x5" },
  { title: "Kayles", position: "kayles 12" },
  { title: "Wythoff", position: "wythoff 8 11" },
  { title: "Two at once", position: "nim 2 5 + chomp 3x4" },
];
