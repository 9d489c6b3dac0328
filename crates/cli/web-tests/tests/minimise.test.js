import assert from "node:assert/strict";

import { pageTests } from "../browser.js";

const test = pageTests("#gadgets/minimise");

const formula = ({ answer }) => answer.locator(".formula");

test("don't-cares shorten a function, which gets its map and its proof", async (visit) => {
  await visit.field("Function").fill("F(a,b) = m(1,2)");
  await visit.headline("2 terms");
  await visit.field("Function").fill("F(a,b,c) = m(4,7) + d(5,6)");
  await visit.headline("1 term");
  await visit.sees(formula(visit), "F(a, b, c) = a");
  await visit.drawing("Karnaugh map");
  assert.match(await visit.download("Download drawing"), /^<svg.*Karnaugh map: 1 term/s);
  await visit.press("Check the proof");
  await visit.headline("Valid");
});

test("a product of sums can be asked for", async (visit) => {
  await visit.field("Function").fill("F(a,b) = a | b");
  await visit.headline("2 terms");
  await visit.field("Write it as").selectOption("a product of sums");
  await visit.headline("1 clause");
});

test("a function too wide for a map is still minimised", async (visit) => {
  await visit.field("Function").fill("a + b + c + d + e >= 4");
  await visit.headline("5 terms");
  await visit.answer.getByText("too large for a Karnaugh map").waitFor();
});

test("a dropped table names its outputs, and a fault its line", async (visit) => {
  await visit.drop(
    visit.field("Function"),
    "half.txt",
    "a b s c\n0 0 0 0\n0 1 1 0\n1 0 1 0\n1 1 0 1\n",
  );
  await visit.field("Output columns").fill("s; c");
  await visit.headline("3 terms for 2 outputs");
  assert.match(await visit.download("Download PLA"), /^\.ob s c$/m);
  await visit.field("Output columns").fill("");
  await visit.field("Function").fill("F(a,b) = m(7)");
  await visit.complaint("Function", /line 1.*"7" is no row/);
});
