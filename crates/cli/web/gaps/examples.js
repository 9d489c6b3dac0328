/**
 * The numbers from `first` to `last`, without those that are `absent`.
 * @param {number} first
 * @param {number} last
 * @param {number[]} absent
 */
function run(first, last, absent) {
  const all = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return all.filter((number) => !absent.includes(number));
}

/**
 * @param {string} heading
 * @param {string[]} rows
 */
function lines(heading, rows) {
  return `${[heading, ...rows].join("\n")}\n`;
}

const CUSTOMERS = ["Alder & Co", "Birch Ltd", "Cedar Hall", "Elm Works", "Fir House"];

/**
 * @param {string} prefix
 * @param {number} number
 */
function invoice(prefix, number) {
  const amount = (40 + ((number * 7919) % 90000) / 100).toFixed(2);
  const customer = CUSTOMERS[(number * number + number) % 7] ?? CUSTOMERS[1];
  return `${prefix}-${String(number).padStart(4, "0")},${customer},${amount}`;
}

export const EXAMPLES = [
  {
    title: "Invoices",
    input: lines("Invoice,Customer,Amount", [
      ...[...run(1, 80, [4, 31, 32, 33, 34, 67]), 52].map((number) => invoice("INV", number)),
      ...run(1, 24, [17]).map((number) => invoice("CN", number)),
    ]),
  },
  {
    title: "Daily readings",
    every: "day",
    input: lines(
      "day,litres",
      run(1, 31, [8, 9, 22]).map((day) => `2026-03-${String(day).padStart(2, "0")},${day % 7}`),
    ),
  },
  {
    title: "A log",
    pattern: "seq=([0-9]+)",
    input: lines(
      "link up",
      run(1000, 1299, [1042, 1170, 1171, 1288]).map((number) => `recv seq=${number} len=512`),
    ),
  },
  {
    title: "Long ids",
    input: lines(
      "id",
      run(10, 49, [23, 24, 41]).map((number) => `90071992547409930${number}`),
    ),
  },
];
