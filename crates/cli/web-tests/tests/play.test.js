import assert from "node:assert/strict";

import { pageTests } from "../browser.js";
import { PHONE, eventually, isInSight } from "../visit.js";

const test = pageTests("#games");

const spot = ({ page }, place) => page.locator(`.spot[data-key="${place}"]`);
const moves = ({ answer }) => answer.locator(".history li");
const winningMoves = ({ answer }) => answer.locator(".section", { hasText: "winning move" });

async function startFrom(visit, position) {
  await visit.field("Starting position").fill(position);
  await visit.keys("Enter");
  await visit.settled();
}

function marked({ page }, mark, expected) {
  const places = (spots) => spots.map((spot) => spot.dataset.key);
  return eventually(async () =>
    assert.deepEqual(await page.locator(`.spot.${mark}`).evaluateAll(places), expected),
  );
}

/** Clicks the squares of the first winning move, turn by turn, and returns the last headline. */
async function followHints(visit) {
  for (let turn = 0; ; turn++) {
    await visit.settled();
    const headline = await visit.answer.locator("h2").textContent();
    if (headline !== "You can win") return headline;
    await visit.page.locator(".spot.winning").first().click();
    if (await visit.page.locator(".spot.selected").count()) {
      await visit.page.locator(".spot.winning:not(.selected)").first().click();
    }
    await moves(visit)
      .nth(2 * turn)
      .waitFor();
  }
}

test("hints show the winning moves and the binary columns", async (visit) => {
  await startFrom(visit, "nim 2 8 13");
  await visit.headline("You can win");
  await visit.sees(winningMoves(visit).getByRole("button"), "Take 3 from heap 3");
  await marked(visit, "winning", ["1:3,11"]);
  await visit.sees(visit.answer.locator(".binary tbody tr:last-child [data-digit]"), [..."1101"]);
  await visit.sees(visit.answer.locator(".binary tfoot [data-digit]"), [..."0111"]);
});

test("without hints, nothing gives the answer away", async (visit) => {
  await visit.field("Hints").uncheck();
  await visit.headline("Your move");
  await marked(visit, "winning", []);
});

test("one slip loses, and can be undone", async (visit) => {
  await startFrom(visit, "nim 1 2");
  await spot(visit, "1:1,1").click();
  await visit.headline("The opponent wins");
  await visit.sees(moves(visit), ["You take 1 from heap 1", "Opponent take 2 from heap 2"]);
  await visit.press("Undo");
  await visit.headline("You can win");
  await visit.sees(visit.page.locator(".heap b"), ["1", "2"]);
});

for (const position of ["nim 1 2 4", "poisoned-chocolate 3x4@1,2", "chomp 3x4", "cram 2x3"]) {
  test(`clicking the hints wins ${position}`, async (visit) => {
    await startFrom(visit, position);
    assert.equal(await followHints(visit), "You win");
  });
}

test("clicking the hints wins the nut bar", async (visit) => {
  await visit.openExample("Nut bar");
  assert.equal(await followHints(visit), "You win");
});

test("the nut bar can be edited, and its faults are shown beside it", async (visit) => {
  await visit.openExample("Nut bar");
  await visit.field("bar.txt").fill("1 2\n1 1\n");
  await visit.sees(visit.page.locator(".spot.nuts"), ["1", "1"]);
  await visit.field("bar.txt").fill("1 2\n1 x\n");
  await visit.complaint("bar.txt", /"x"/);
});

test("a game on a file of one's own is played from its list of moves", async (visit) => {
  await visit.field("Starting position").fill("graph maze.txt@a");
  await visit.field("maze.txt").fill("a <b>\n<b> c\na c\n");
  await visit.headline("You can win");
  await visit.page.getByRole("group", { name: "Choose a move" }).getByText(/ c$/).click();
  await visit.headline("You win");
});

test("pointing at a square shows what it would eat", async (visit) => {
  await startFrom(visit, "chomp 2x3");
  await spot(visit, "1:1,3").hover();
  await marked(visit, "doomed", ["1:1,3", "1:2,3"]);
});

test("a token with several moves offers them", async (visit) => {
  await startFrom(visit, "wythoff 2 2");
  await spot(visit, "1:1,1").click();
  await visit.page.getByRole("group", { name: "Choose a move" }).getByText("both").click();
  await visit.headline("You win");
});

test("misère play turns the ending round", async (visit) => {
  await startFrom(visit, "nim 1");
  await visit.field("Whoever cannot move wins").check();
  await visit.headline("You cannot win");
  await spot(visit, "1:1,1").click();
  await visit.headline("The opponent wins");
});

test("the opponent can move first", async (visit) => {
  await startFrom(visit, "nim 2 8 13");
  await visit.press("Let the opponent move");
  await visit.headline("You cannot win");
  await visit.sees(visit.page.locator(".heap b"), ["2", "8", "10"]);
});

test("a whole game is played by keyboard", async (visit) => {
  await startFrom(visit, "nim 1 3");
  await visit.tabTo(spot(visit, "1:1,1"));
  await visit.keys("ArrowDown", "ArrowRight", "Enter");
  await visit.sees(moves(visit).first(), "You take 2 from heap 2");
  await visit.keys("Space");
  await visit.headline("You win");
});

test("heaps above 2^53 stay exact", async (visit) => {
  await startFrom(visit, "nim 9007199254740993 9007199254740992");
  await visit.sees(visit.page.locator(".heap b"), [
    "9,007,199,254,740,993",
    "9,007,199,254,740,992",
  ]);
  await visit.sees(winningMoves(visit).getByRole("button"), "Take 1 from heap 1");
  await visit.field("Type a move").fill("take 9007199254740993 from heap 1");
  await visit.keys("Enter");
  await visit.sees(moves(visit).last(), "Opponent take 9007199254740992 from heap 2");
});

test("a bad move or position is refused beside its input", async (visit) => {
  await visit.field("Type a move").fill("take 99 from heap 1");
  await visit.keys("Enter");
  await visit.complaint("Type a move", /only 3/);
  await visit.headline("You can win");
  await startFrom(visit, "nym 3");
  await visit.complaint("Starting position", /nym/);
  await visit.sees(visit.answer.locator("h2"), []);
});

test("a hint's proof opens in the checker", async (visit) => {
  await visit.openExample("Chomp");
  await visit.press("Check the proof");
  await visit.headline("Valid");
  await visit.sees(visit.answer.locator(".verdict p"), /chomp/i);
});

test.ofServer("a turn that is tried again does not move twice", async (visit) => {
  await startFrom(visit, "nim 2 2");
  await visit.page.route("**/api/game/position", (route) =>
    route.request().postDataJSON().request.reply ? route.abort() : route.continue(),
  );
  await spot(visit, "1:1,2").click();
  await visit.button("Try again").waitFor();
  await visit.page.unrouteAll();
  await visit.press("Try again");
  await visit.sees(moves(visit), ["You take 1 from heap 1", "Opponent take 1 from heap 2"]);
});

test("Undo takes back one request for the opponent to move", async (visit) => {
  await startFrom(visit, "nim 9 9 9 9");
  await spot(visit, "1:1,9").click();
  await moves(visit).nth(1).waitFor();
  const before = await moves(visit).allTextContents();
  await visit.press("Let the opponent move");
  await moves(visit).nth(2).waitFor();
  await visit.press("Undo");
  await visit.sees(moves(visit), before);
  await visit.press("Undo");
  await visit.sees(moves(visit), []);
});

test("a box for a file belongs to its game, and keeps its text while it is renamed", async (visit) => {
  await visit.openExample("Nut bar");
  const bar = await visit.field("bar.txt").inputValue();
  await visit.field("Starting position").fill("graph maze.txt@a");
  await visit.holds("maze.txt", "");
  await visit.field("maze.txt").fill("a b\n");
  await visit.field("Starting position").fill("graph map.txt@a + nut-chocolate bar.txt");
  await visit.holds("map.txt", "a b\n");
  await visit.holds("bar.txt", bar);
  await visit.headline(/^You can/);
});

test(
  "on a phone, the winner is announced in sight",
  async (visit) => {
    await startFrom(visit, "nim 1");
    await spot(visit, "1:1,1").click();
    const caption = visit.page.locator(".board .caption");
    await visit.sees(caption, "You win.");
    assert.ok(await isInSight(caption));
  },
  PHONE,
);
