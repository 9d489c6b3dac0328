import assert from "node:assert/strict";

import { pageTests } from "../browser.js";
import { PHONE } from "../visit.js";

const test = pageTests("#gadgets");

const row = ({ page }, relation, name) =>
  page.getByRole("group", { name: `${relation}: allowed rows` }).getByRole("button", { name });
const constraints = ({ answer }) =>
  answer.getByRole("list", { name: "Constraints" }).getByRole("listitem");

test("a gadget is drawn, listed and can be downloaded", async (visit) => {
  await visit.openExample("A longer parity");
  await visit.headline(/^A gadget of \d+ constraints$/);
  await visit.drawing("The network");
  assert.match(await visit.download("Download drawing"), /^<svg.*EVEN3/s);
  const listed = await constraints(visit).allTextContents();
  const downloaded = await visit.download("Download gadget");
  assert.deepEqual(downloaded.match(/EVEN3\(.*?\)/g), listed);
});

test("a polymorphism breaks the target row by row", async (visit) => {
  await visit.openExample("Three from twos");
  await visit.headline("There is no gadget");
  const rows = await visit.answer.locator(".breach tbody tr").allTextContents();
  assert.deepEqual(rows.map((row) => row.match(/([01]{3})allowed/)[1]).sort(), [
    "001",
    "010",
    "100",
  ]);
  await visit.sees(visit.answer.locator(".breach tfoot tr"), "majority000forbidden by OR3");
  await visit.press("Check the proof");
  await visit.headline("Valid");
});

test("toggling rows changes the answer and the class", async (visit) => {
  const heading = visit.answer.getByRole("heading", { name: "The allowed relations" });
  await visit.sees(heading, /NP-complete/);
  await row(visit, "Allowed 1", "1 1 1").click();
  await visit.headline("There is no gadget");
  await visit.sees(heading, /in P/);
  await visit.sees(visit.answer.locator(".classes .holds"), ["1-valid", "affine"]);
  assert.equal(await visit.field("Allowed 1").inputValue(), "R1=001,010,100,111");
});

test("rows are toggled by keyboard", async (visit) => {
  await visit.field("Target").fill("01,10");
  await row(visit, "Target", /^1 1$/).waitFor();
  await visit.tabTo(row(visit, "Target", "0 0"));
  await visit.keys("Space", "ArrowDown", "Space", "ArrowDown", "Space");
  await visit.sees(visit.answer.locator(".verdict p"), /a row of T\b/);
  assert.equal(await visit.field("Target").inputValue(), "T=00");
});

test("a target with no row left is still a relation", async (visit) => {
  await visit.field("Target").fill("T=1");
  await row(visit, "Target", /^1$/).click();
  await visit.sees(visit.answer.locator(".verdict.good p"), /FALSE1/);
});

test("relations and freedoms can be added", async (visit) => {
  await visit.field("Target").fill("NAND2");
  await visit.field("Allowed 1").fill("OR2");
  await visit.headline("There is no gadget");
  await visit.press("Allow another relation");
  await visit.field("Prove the fewest constraints").check();
  await visit.sees(visit.answer.locator(".verdict"), /3 constraints.*None is smaller/);
  await visit.press("Remove the last");
  await visit.headline("There is no gadget");
  await visit.field("Allow negated variables").check();
  await visit.headline("A gadget of 1 constraint");
});

test("a fault is shown beside its relation, as text", async (visit) => {
  await visit.field("Allowed 1").fill("<img src=x onerror=alert(1)>");
  await visit.complaint("Allowed 1", /<img/);
  assert.equal(await visit.field("Target").getAttribute("aria-invalid"), null);
  assert.equal(await visit.page.locator("main img").count(), 0);
});

test("each table follows its own field while another is refused", async (visit) => {
  const table = visit.page.getByRole("group", { name: "Allowed 1: allowed rows" });
  await visit.field("Target").fill("?");
  await visit.field("Allowed 1").fill("NEQ");
  await visit.complaint("Target", /\?/);
  await visit.sees(table.getByRole("button", { pressed: true }), ["0 1 ", "1 0 "]);
  await visit.field("Allowed 1").fill("!");
  await visit.complaint("Allowed 1", /./);
  await visit.sees(table.getByRole("button"), []);
});

test(
  "on a phone the whole network is shown, and it says when it is cut off",
  async (visit) => {
    const image = await visit.drawing("The network");
    const { x, width } = await image.boundingBox();
    assert.ok(x >= 0 && x + width <= PHONE.viewport.width);
    await visit.press("Enlarge");
    await visit.answer.getByText("Scroll sideways").waitFor();
  },
  PHONE,
);
