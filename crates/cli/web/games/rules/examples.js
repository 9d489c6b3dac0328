export const EXAMPLES = [
  {
    title: "Wythoff",
    to: "20",
    rules: `# Take from one heap, or alike from both.
pair(a, b) -> pair(a - k, b)      for k in 1..a
pair(a, b) -> pair(a, b - k)      for k in 1..b
pair(a, b) -> pair(a - k, b - k)  for k in 1..min(a, b)
`,
  },
  {
    title: "Euclid",
    to: "60",
    rules: `# Take a multiple of one heap from the other.
pair(a, b) -> pair(a - k * b, b)  for k in 1..a if b > 0
pair(a, b) -> pair(a, b - k * a)  for k in 1..b if a > 0
`,
  },
  {
    title: "A knight",
    to: "20",
    rules: `# A knight makes for the corner.
at(x, y) -> at(x - 2, y + k)  for k in {-1, 1}
at(x, y) -> at(x + k, y - 2)  for k in {-1, 1}
`,
  },
  {
    title: "Primes",
    to: "200",
    rules: `# Take a prime number of tokens.
heap(n) -> heap(n - p)  for p in 2..n if is_prime(p)
`,
  },
  {
    title: "With draws",
    to: "20",
    rules: `# Take 2 from a heap, or swap heaps of odd sum.
pair(a, b) -> pair(a - 2, b)
pair(a, b) -> pair(a, b - 2)  if a > b
pair(a, b) -> pair(b, a)      if (a + b) % 2 == 1
`,
  },
];
