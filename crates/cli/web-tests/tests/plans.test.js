// Budgets, rules and sites in the Cover view.

import assert from "node:assert/strict";

import { pageTests } from "../browser.js";

const test = pageTests("#cover");

const STAFF = `name,cost,Wing,skills
Ana,10,East,Maths;Physics
"Novak, Bo",11,East,Art
Cy,15,West,Art
Di,40,West,Maths;Physics;Art
`;

const team = (visit, heading = "The team") => visit.column(heading, 1).locator("b");
const drop = (visit, name, content) => visit.drop(visit.page.locator("h1"), name, content);

async function openStaff(visit, fold) {
  await drop(visit, "staff.csv", STAFF);
  await visit.headline("A team of 2 costs 21");
  await visit.unfold(fold);
}

async function isProved(visit, words) {
  await visit.press("Check the proof");
  await visit.headline("Valid");
  await visit.sees(visit.answer.locator(".verdict p"), words);
}

test("a budget says what is not covered, with its curve and its proof", async (visit) => {
  await openStaff(visit, "Budget and limits");
  await visit.field("Budget").fill("20");
  await visit.headline("A team of 1 costs 10");
  await visit.sees(visit.answer.locator(".section", { hasText: "Not covered" }), /Art/);
  await visit.answer.getByRole("img", { name: "each budget" }).locator(".shown").waitFor();
  assert.match(await visit.download("Download curve"), /^<svg/);
  await visit.sees(visit.answer.locator("details td:first-child"), ["0", "10", "21"]);
  await visit.field("Budget").fill("lots");
  await visit.complaint("Budget", /"lots" is not a number/);
  await visit.field("Budget").fill("20");
  await visit.headline("A team of 1 costs 10");
  await isProved(visit, /budget|20/);
});

test("a rule is made from the file's columns, and holds for the edited matrix", async (visit) => {
  await openStaff(visit, "Rules");
  await visit.press("Add a rule");
  await visit.sees(team(visit), ["Ana", "Cy"]);
  await visit.sees(visit.column("Rules that bind", 2), "costs 21");
  await visit.page.getByRole("textbox", { name: "Cost Cy" }).fill("35");
  await visit.sees(team(visit), "Di");
  await visit.field("Rule 1: kind").selectOption("Only");
  await visit.field("Rule 1: group").selectOption("with Wing East");
  await visit.headline("A team of 2 costs 21");
  await visit.press("Remove rule 1");
  await visit.press("Undo the removal");
  await visit.holds("Rule 1: group", "Wing=East");
});

test("a column of a matrix that is skipped as a skill can make a rule", async (visit) => {
  await drop(visit, "matrix.csv", "name,cost,Floor,Art,Maths\nAna,1,7,x,\nBo,2,7,,x\nCy,5,8,,x\n");
  await visit.press("Go to “Skip columns”");
  await visit.field("Skip columns").fill("Floor");
  await visit.sees(team(visit), ["Ana", "Bo"]);
  await visit.unfold("Rules");
  await visit.press("Add a rule");
  await visit.sees(team(visit), ["Ana", "Cy"]);
});

test("people are kept apart by name, and an unknown one is refused by the rules", async (visit) => {
  await openStaff(visit, "Rules");
  await visit.press("Add a rule");
  await visit.field("Rule 1: kind").selectOption("Keep apart");
  await visit.field("Rule 1: names").fill("Ana; Nobody");
  await visit.sees(visit.page.locator("details .complaint:not(:empty)"), /^there is no .*"Nobody"/);
  await visit.field("Rule 1: names").fill("Ana; Novak, Bo");
  await visit.sees(team(visit), ["Ana", "Cy"]);
});

test("rules that leave no team show their clash", async (visit) => {
  await openStaff(visit, "Rules");
  await visit.press("Add a rule");
  await visit.field("Rule 1: group").selectOption("with Wing West");
  await visit.page.getByRole("textbox", { name: "Need Art" }).fill("3");
  await visit.headline("No team exists");
  const clash = ["Art needs 3 holders", "at most 1 with Wing = West"];
  await visit.sees(visit.answer.locator(".clash li"), clash);
  await isProved(visit, /no /i);
});

test("under a limit on skills, each member has an assignment", async (visit) => {
  await openStaff(visit, "Budget and limits");
  await visit.field("Skills for each").fill("1");
  await visit.sees(team(visit), ["Ana", "Novak, Bo", "Di"]);
  const assigned = await visit.column("The team", 2).allTextContents();
  assert.deepEqual(assigned.sort(), ["Art", "Maths", "Physics"]);
});

test("the whole problem can be downloaded, and is solved with its terms", async (visit) => {
  await openStaff(visit, "Budget and limits");
  await visit.field("Budget").fill("20");
  await visit.headline("A team of 1 costs 10");
  const problem = await visit.download("Download problem");
  await visit.openExample("A school");
  await drop(visit, "plan.json", problem);
  await visit.headline("A team of 1 costs 10");
  assert.equal(await visit.page.locator(".matrix").isVisible(), false);
});

test("sites are plotted, even if both files have one name", async (visit) => {
  await drop(visit, "a.csv", "name,x,y\nWest,0,0\nMiddle,5,0\nEast,10,0\n");
  await visit.drop(
    visit.page.getByText("Sites and distances"),
    "a.csv",
    "name,x,y\nP,3,0\nQ,7,0\n",
  );
  await visit.field("A site reaches").fill("2");
  await visit.sees(team(visit, "The selection"), "Middle");
  await visit.drawing("The sites");
  assert.match(await visit.download("Download drawing"), /^<svg.*>Middle</s);
});
