// Work is kept across a reload, can be undone and forgotten, and travels in a link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { pageTests } from "../browser.js";
import { PHONE, isInSight } from "../visit.js";

const test = pageTests("#cover");

const VERSION_1 = JSON.parse(readFileSync(new URL("../samples/version-1.json", import.meta.url)));
const PAYROLL = "name,cost,skills\nZofia,31337,Latin;Art\nYorick,10,Latin\nXavier,15,Art\n";

/** For each view: a field, what is typed in it, and the headline that follows. */
const TYPED = [
  ["#games", "Starting position", "nim 4 4", "You cannot win"],
  ["#games/values", "Game", "subtract:1,2", "The period is 3"],
  ["#games/rules", "Rules", "h(n) -> h(n - 1) # é & ?=", "The period is 2"],
  ["#cover", "Each skill needs", "9", "No team exists"],
  ["#gaps", "Ids", "1\n2\n5", "2 ids are missing"],
  ["#gadgets", "Allowed 1", "NEQ", "There is no gadget"],
  ["#gadgets/minimise", "Function", "F(a,b) = a & b", "1 term"],
  ["#check", "Certificate", "", "Nothing to check"],
];

const cell = ({ page }, name) => page.getByRole("textbox", { name, exact: true });
const people = ({ page }) => page.locator(".matrix tbody tr");
const examples = ({ page }) => page.getByRole("group", { name: "Examples" }).getByRole("button");
const notice = ({ page }) => page.getByRole("group", { name: "Your work" }).getByRole("status");

for (const [view, label, text, headline] of TYPED) {
  test(`${view} keeps its input, gets it back after examples, links to it and forgets it`, async (visit) => {
    const isAsTyped = () => Promise.all([visit.headline(headline), visit.holds(label, text)]);
    await visit.open(view);
    const first = await visit.field(label).inputValue();
    await visit.field(label).fill(text);
    await visit.reload();
    await isAsTyped();

    await examples(visit).nth(1).click();
    await examples(visit).nth(2).click();
    await visit.reload();
    await visit.press("Undo the example");
    await isAsTyped();

    await visit.press("Copy link");
    const link = await visit.field("Link").inputValue();
    await visit.press("Forget");
    await visit.holds(label, first);
    assert.equal(await visit.stored(), "[{},{}]");
    await visit.open(new URL(link).hash);
    await isAsTyped();
    assert.equal(new URL(visit.page.url()).hash, view);
  });
}

test("a game is taken up where it stood, and starting again can be undone", async (visit) => {
  const moves = visit.answer.locator(".history li");
  await visit.open("#games");
  await visit.page.locator('.spot[data-key="1:4,11"]').click();
  await moves.nth(1).waitFor();
  await visit.press("Let the opponent move");
  await moves.nth(2).waitFor();
  const played = await moves.allTextContents();
  await visit.reload();
  await visit.sees(moves, played);
  await visit.press("Start again");
  await visit.sees(moves, []);
  await visit.press("Undo starting again");
  await visit.sees(moves, played);
});

test("a dropped file is not stored, and its edits wait for it", async (visit) => {
  const drop = () => visit.drop(visit.page.locator("h1"), "payroll.csv", PAYROLL);
  await drop();
  await cell(visit, "Cost Xavier").fill("16");
  await visit.headline("A team of 2 costs 26");
  await visit.press("Remove Zofia");
  await visit.press("Copy link");
  await visit.sees(notice(visit), /cannot carry a file/);
  await visit.press("Check the proof");
  await visit.headline("Valid");
  await visit.page.goBack();
  await visit.reload();
  assert.doesNotMatch(await visit.stored(), /Zofia|Yorick|Xavier|Latin|,31337/);
  await visit.sees(visit.answer.locator(".cause"), /drop or choose payroll\.csv again/);
  await drop();
  await visit.headline("A team of 2 costs 26");
  assert.equal(await people(visit).count(), 2);
});

test("a double click removes one person, who can be brought back", async (visit) => {
  await visit.button("Remove Bo").dblclick();
  await visit.settled();
  assert.equal(await people(visit).count(), 7);
  await visit.press("Undo the removal");
  await visit.holds("Person 2", "Bo");
  await visit.press("Redo");
  await visit.holds("Person 2", "Chen");
});

test("a common need is undone in one step, with the needs that it hid", async (visit) => {
  await cell(visit, "Need Maths").fill("3");
  await visit.field("Each skill needs").pressSequentially("10");
  await visit.holds("Each skill needs", "10");
  await visit.press("Undo the common need");
  assert.equal(await cell(visit, "Need Maths").inputValue(), "3");
  assert.equal(await cell(visit, "Need Music").inputValue(), "2");
});

test("forgetting can be undone, until the page is left", async (visit) => {
  await visit.field("Person 1").fill("Quentin");
  await visit.press("Forget");
  await visit.field("Person 2").fill("Rosa");
  assert.doesNotMatch(await visit.stored(), /Quentin/);
  await visit.press("Undo forgetting");
  await visit.holds("Person 1", "Quentin");
  await visit.press("Redo");
  assert.doesNotMatch(await visit.stored(), /Quentin/);
});

test("a new tab starts from the last work, and a reload from its own", async (visit) => {
  await visit.field("Person 1").fill("First tab");
  const other = await visit.page.context().newPage();
  await other.goto(visit.page.url());
  const name = other.getByLabel("Person 1", { exact: true });
  assert.equal(await name.inputValue(), "First tab");
  await name.fill("Second tab");
  await visit.reload();
  await visit.holds("Person 1", "First tab");
});

test("a link that is cut short or too new leaves the work alone", async (visit) => {
  await visit.field("Person 1").fill("Mine");
  for (const [query, cause] of [
    ["table=name", /cut short/],
    ["table=name&v=2", /version/],
  ]) {
    await visit.open(`#cover?${query}`);
    await visit.sees(notice(visit), cause);
    await visit.holds("Person 1", "Mine");
  }
  await visit.open("#cover?table=name,skills%0A<b>Theirs,Art&__proto__=x&v=1");
  await visit.holds("Person 1", "<b>Theirs");
  await visit.press("Undo the link");
  await visit.holds("Person 1", "Mine");
});

test("a browser without room says so, and damaged storage is passed over", async (visit) => {
  await visit.page.evaluate(() => localStorage.setItem("hardnut/1/cover", '{"draft":3}'));
  await visit.reload();
  await visit.holds("Person 1", "Ana");
  await visit.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await visit.field("Person 1").fill("Unkept");
  await visit.sees(notice(visit), /a reload would lose it/);
});

test("what version 1 stored, and its links, still open", async (visit) => {
  for (const { view, stored, link, headline } of VERSION_1) {
    const key = `hardnut/1/${view}`;
    await visit.page.evaluate(
      (item) => localStorage.setItem(...item),
      [key, JSON.stringify(stored)],
    );
    await visit.open(`#${view}`);
    await visit.headline(headline);
    await visit.press("Forget");
    await visit.open(link);
    await visit.headline(headline);
  }
});

test(
  "on a phone, the headline and the undo stay in sight of an edit",
  async (visit) => {
    await visit.press("Remove Hana");
    await visit.field("Each skill needs").fill("9");
    const peek = visit.page.locator(".peek:visible");
    await visit.sees(peek, "No team exists");
    assert.ok(await isInSight(peek));
    assert.ok(await isInSight(visit.button("Undo the common need")));
    await peek.click();
    assert.ok(await isInSight(visit.answer.locator("h2")));
  },
  PHONE,
);
