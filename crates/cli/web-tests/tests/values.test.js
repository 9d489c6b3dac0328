import assert from "node:assert/strict";

import { pageTests } from "../browser.js";

const test = pageTests("#games/values");

test("the values are plotted with their period marked", async (visit) => {
  await visit.headline("The period is 34");
  await visit.sees(visit.answer.locator(".verdict p"), /52 on/);
  await visit.answer.locator(".chart").getByText("period 34").waitFor();
  const dots = await visit.answer
    .locator("path.dots")
    .evaluateAll((paths) => paths.flatMap((path) => path.getAttribute("d").match(/M/g)));
  assert.equal(dots.length, 201);
});

test("the values and the proof of the period can be downloaded", async (visit) => {
  await visit.field("Game").fill("subtract:1,2");
  await visit.field("Last heap").fill("4");
  await visit.sees(visit.answer.locator(".section p"), "0 and 3");
  assert.match(await visit.download("Download values"), /value\s+0,0\s+1,1\s+2,2\s+3,0\s+4,1\s+$/);
  assert.equal(JSON.parse(await visit.download("Download certificate")).claim.period, 3);
});

test("a search proves a period far beyond the plot", async (visit) => {
  await visit.openExample("A long period");
  await visit.headline("The period is 149,459");
});

test("a period that is not proved is not claimed", async (visit) => {
  await visit.openExample("Grundy’s game");
  await visit.headline("No period so far");
  assert.equal(await visit.button("Download certificate").count(), 0);
});

test("heaps above 2^53 stay exact", async (visit) => {
  await visit.field("Game").fill("subtract:1,2");
  await visit.field("First heap").fill("9007199254740993");
  await visit.field("Last heap").fill("9007199254740996");
  await visit.sees(visit.answer.locator(".section p"), "9007199254740993 and 9007199254740996");
});

test("each fault is shown beside its input", async (visit) => {
  await visit.field("Last heap").fill("ten");
  await visit.complaint("Last heap", /whole number/);
  await visit.field("Last heap").fill("10000000");
  await visit.complaint("Last heap", /up to 100,000/);
  await visit.field("Last heap").fill("10");
  await visit.field("Game").fill("0.9");
  await visit.complaint("Game", /0\.9/);
  assert.equal(await visit.field("Last heap").getAttribute("aria-invalid"), null);
});

test("a grid too large to draw is refused", async (visit) => {
  await visit.openExample("Wythoff");
  await visit.field("Last heap").fill("100000");
  await visit.complaint("Last heap", /up to 500/);
});

test("Bachet's game has its period, with a proof", async (visit) => {
  await visit.field("Game").fill("bachet:3");
  await visit.headline("The period is 4");
  await visit.press("Check the proof");
  await visit.headline("Valid");
});

test("misère play has a table of outcomes, and no proof of another period", async (visit) => {
  await visit.field("Game").fill("kayles");
  await visit.field("Whoever cannot move wins").check();
  await visit.sees(visit.answer.locator(".section p"), "1, 4, 9, 12 and 20");
  await visit.sees(visit.answer.locator(".verdict p"), /21 on, the outcomes repeat/);
  await visit.answer.locator(".chart").getByText("won").waitFor();
  assert.equal(await visit.button("Download certificate").count(), 0);
  assert.match(await visit.download("Download drawing"), /^<svg.*misère/s);
});

test("a formula is guessed on request, and follows the game", async (visit) => {
  await visit.field("Game").fill("subtract:1,2");
  await visit.headline("The period is 3");
  await visit.unfold("Guess a formula");
  await visit.sees(visit.answer.locator(".formula"), "g(n) = n % 3");
  await visit.answer.getByText("It is a guess and not a proof").waitFor();
  await visit.field("Game").fill("nim");
  await visit.sees(visit.answer.locator(".formula"), "g(n) = n");
});
