import assert from "node:assert/strict";

import { pageTests } from "../browser.js";
import { eventually } from "../visit.js";

const test = pageTests("#games/rules");

const NIM = "p(a, b) -> p(a - k, b) for k in 1..a\np(a, b) -> p(a, b - k) for k in 1..b\n";

const lost = ({ answer }) => answer.locator(".section", { hasText: "Lost" }).locator("p");

function seesSquares({ answer }, kind, count) {
  return eventually(async () => {
    const outline = await answer.locator(`path.${kind}`).getAttribute("d");
    assert.equal(outline.split("M").length - 1, count);
  });
}

test("the grid of lost positions follows the rules as they are typed", async (visit) => {
  await visit.field("Up to").fill("3");
  await visit.sees(lost(visit), "(0,0), (1,2) and (2,1)");
  await seesSquares(visit, "loss", 3);
  await visit.field("Rules").fill(NIM);
  await visit.sees(lost(visit), "(0,0), (1,1), (2,2) and (3,3)");
  await seesSquares(visit, "loss", 4);
});

test("draws are told apart", async (visit) => {
  await visit.field("Rules").fill("p(a, b) -> p(b, a) if a != b\n");
  await visit.field("Up to").fill("2");
  await visit.headline("3 of 9 positions are lost");
  await seesSquares(visit, "draw", 6);
});

test("a fault is shown beside the rules, with its line", async (visit) => {
  await visit.field("Rules").fill(`${NIM}p(a, b) -> p(a - c, b)\n`);
  await visit.complaint("Rules", /3.*p\(a - c, b\)/s);
  await visit.sees(visit.answer.locator("h2"), []);
});

test("a dropped rule file opens for editing", async (visit) => {
  await visit.drop(visit.field("Rules"), "nim.rules", NIM);
  await visit.headline("21 of 441 positions are lost");
  assert.equal(await visit.field("Rules").inputValue(), NIM);
});

test("a rule file in UTF-16 is read all the same", async (visit) => {
  await visit.drop(visit.field("Rules"), "nim.txt", Buffer.from(`\ufeff${NIM}`, "utf16le"));
  await visit.headline("21 of 441 positions are lost");
});

test("misère play turns the small positions round", async (visit) => {
  await visit.field("Rules").fill(NIM);
  await visit.field("Up to").fill("3");
  await visit.field("Whoever cannot move wins").check();
  await visit.sees(lost(visit), "(0,1), (1,0), (2,2) and (3,3)");
});

test("the formula of one's own rules is guessed", async (visit) => {
  await visit.field("Rules").fill("h(n) -> h(n - k) for k in 1..4");
  await visit.headline("The period is 5");
  await visit.unfold("Guess a formula");
  await visit.sees(visit.answer.locator(".formula"), "g(n) = n % 5");
});

test("rules can be downloaded even while they are refused", async (visit) => {
  await visit.field("Rules").fill("half written");
  await visit.complaint("Rules", /./);
  assert.equal(await visit.download("Download rules"), "half written\n");
});
