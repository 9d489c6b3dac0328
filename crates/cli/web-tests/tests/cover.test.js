import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { pageTests } from "../browser.js";
import { eventually } from "../visit.js";

const test = pageTests("#cover");

const WORKBOOK = new URL("../samples/office.xlsx", import.meta.url);
const STAFF = "name,cost,skills\nAna,30,Maths;Art\nBo,10,Maths\nChen,15,Art\n";

const team = (visit) => visit.column("The team", 1).locator("b");
const control = ({ page }, role, name) => page.getByRole(role, { name, exact: true });
const drop = (visit, name, content) => visit.drop(visit.button("Choose a file…"), name, content);

async function openStaff(visit) {
  await drop(visit, "staff.csv", STAFF);
  await visit.headline("A team of 2 costs 25");
}

test("a dropped table gives the team, its thin skills and the alternatives", async (visit) => {
  await openStaff(visit);
  await visit.sees(team(visit), ["Bo", "Chen"]);
  await visit.sees(visit.answer.locator(".section", { hasText: "2 thin skills" }), /Maths and Art/);
  await visit.sees(visit.column("Next best", 1), "Ana");
  await visit.sees(visit.column("Next best", 3), "30");
  assert.equal(await visit.page.locator(".matrix .chosen").count(), 2);
});

test("a chosen workbook asks for its sheet", async (visit) => {
  const choosing = visit.page.waitForEvent("filechooser");
  await visit.press("Choose a file…");
  await (
    await choosing
  ).setFiles({ name: "office.xlsx", mimeType: "", buffer: readFileSync(WORKBOOK) });
  await visit.complaint("Sheet", /Staff.*Invoices/s);
  await visit.field("Sheet").fill("Staff");
  await visit.headline("A team of 2 costs 25");
  assert.equal(await visit.field("Person 1").inputValue(), "Žofia");
});

test("levels may be words", async (visit) => {
  await drop(visit, "levels.csv", "name,cost,Maths\nAna,30,Expert\nBo,10,Beginner\n");
  await visit.sees(visit.page.locator(".input .complaint:not(:empty)"), /“Levels in words”/);
  await visit.press("Go to “Levels in words”");
  await visit.field("Levels in words").fill("Beginner, Expert");
  await visit.field("Least level").fill("Expert");
  await visit.headline("A team of 1 costs 30");
});

test("people can be required and excluded", async (visit) => {
  await openStaff(visit);
  await control(visit, "combobox", "Role Bo").selectOption("excluded");
  await visit.sees(team(visit), "Ana");
  await control(visit, "combobox", "Role Chen").selectOption("required");
  await visit.headline("A team of 2 costs 45");
});

test("needs are set for all skills, or for one", async (visit) => {
  await openStaff(visit);
  await visit.field("Each skill needs").fill("2");
  await visit.headline("A team of 3 costs 55");
  await control(visit, "textbox", "Need Art").fill("1");
  await visit.headline("A team of 2 costs 40");
  await control(visit, "textbox", "Need Art").fill("3");
  await visit.headline("No team exists");
  await visit.sees(visit.column("Too few holders", 1), "Art");
  await visit.field("Settle for what can be covered").check();
  await visit.headline("A team of 3 costs 55");
});

test("the matrix can be edited, grown and cut", async (visit) => {
  await openStaff(visit);
  await control(visit, "textbox", "Cost Ana").fill("1.250");
  await visit.headline(/^A team of 1 costs 1\.250?$/);
  await visit.press("Add a skill");
  await visit.page.keyboard.type("Latin");
  await visit.sees(visit.column("Too few holders", 1), "Latin");
  await visit.press("Add a person");
  await visit.page.keyboard.type("Dara");
  await control(visit, "checkbox", "Dara Latin").check();
  await visit.sees(team(visit), ["Ana", "Dara"]);
  await visit.press("Remove Ana");
  await visit.sees(team(visit), ["Bo", "Chen", "Dara"]);
});

test("the matrix is edited by keyboard", async (visit) => {
  await openStaff(visit);
  await visit.tabTo(control(visit, "checkbox", "Ana Maths"));
  await visit.keys("ArrowDown", "ArrowRight", "Space");
  await visit.headline("A team of 1 costs 10");
});

test("the team and a valid certificate can be downloaded", async (visit) => {
  await openStaff(visit);
  assert.match(await visit.download("Download team"), /name,cost.*\sBo,10,.*\sChen,15,/s);
  const certificate = await visit.download("Download certificate");
  assert.equal(JSON.parse(certificate).claim.cost, 25);
  await visit.open("#check");
  await visit.drop(visit.field("Certificate"), "team.proof", certificate);
  await visit.sees(visit.answer.locator(".verdict.good p"), /25/);
});

test("markup in names stays text, and costs above 2^53 stay exact", async (visit) => {
  const name = "<img src=x onerror=alert(1)>";
  await drop(visit, `${name}.csv`, `name,cost,skills\n${name},9007199254740993,<i>Art</i>\n`);
  await visit.headline("A team of 1 costs 9,007,199,254,740,993");
  await visit.sees(visit.column("The team", 2), "<i>Art</i>");
  await visit.field("Skill 1").fill("<i>Maths</i>");
  await visit.sees(visit.column("The team", 2), "<i>Maths</i>");
  await visit.headline("A team of 1 costs 9,007,199,254,740,993");
  await visit.sees(team(visit), name);
  assert.equal(await visit.page.locator("main :is(img, i)").count(), 0);
});

test("a fault in a file names its line, and no old answer stays", async (visit) => {
  await drop(visit, "bad.csv", "name,cost,skills\nAna,30,Art\nBo,lots,Art\n");
  await visit.sees(visit.page.locator(".input .complaint:not(:empty)"), /bad\.csv.*3.*lots/);
  await visit.sees(visit.answer.locator("h2"), []);
  await visit.page.locator(".matrix").waitFor({ state: "hidden" });
});

test("a fault in the matrix marks its cell", async (visit) => {
  await openStaff(visit);
  const complaint = visit.page.locator(".input .complaint:not(:empty)");
  await control(visit, "textbox", "Cost Bo").fill("ten");
  await visit.sees(complaint, /a cost is a number/);
  assert.equal(await control(visit, "textbox", "Cost Bo").getAttribute("aria-invalid"), "true");
  await control(visit, "textbox", "Cost Bo").fill("10");
  await visit.field("Person 2").fill("Ana");
  await visit.sees(complaint, /Ana/);
});

test("a problem too large to edit is solved from its file", async (visit) => {
  const rows = Array.from({ length: 200 }, (_, index) => `P${index},${index + 1},S${index % 2}`);
  await drop(visit, "large.csv", ["name,cost,skills", ...rows].join("\n"));
  await visit.headline("A team of 2 costs 3");
  await visit.field("Exclude").fill("P0; P1");
  await visit.headline("A team of 2 costs 7");
  await visit.field("Require").fill("Nobody");
  await visit.complaint("Require", /Nobody/);
});

test("a dropped file with levels shows none of the old people, and says why", async (visit) => {
  await drop(visit, "levels.csv", "name,cost,Maths\nZoe,30,3\nYan,10,1\nXi,20,3\n");
  await visit.sees(visit.answer.locator(".cause"), /"3" is a level.*“Least level”/);
  assert.equal(await visit.field("Next best").getAttribute("aria-invalid"), null);
  assert.equal(await visit.field("Person 1").count(), 0);

  await visit.press("Go to “Least level”");
  await visit.page.keyboard.type("2");
  await visit.sees(team(visit), "Xi");
  await control(visit, "combobox", "Role Xi").selectOption("excluded");
  await visit.sees(team(visit), "Zoe");
  await visit.field("Least level").fill("1");
  await visit.sees(team(visit), "Yan");
  assert.equal(await control(visit, "combobox", "Role Xi").inputValue(), "excluded");
});

test("the Need row is what is solved, whatever else is wrong meanwhile", async (visit) => {
  await openStaff(visit);
  await control(visit, "textbox", "Cost Bo").fill("ten");
  await visit.field("Each skill needs").fill("2");
  assert.equal(await control(visit, "textbox", "Need Art").inputValue(), "2");
  await control(visit, "textbox", "Cost Bo").fill("10");
  await visit.headline("A team of 3 costs 55");
  await visit.field("Each skill needs").fill("");
  await visit.headline("A team of 2 costs 25");
  assert.equal(await control(visit, "textbox", "Need Art").inputValue(), "1");
});

test.ofServer("a need that is typed during a solve is the one that is answered", async (visit) => {
  await openStaff(visit);
  const held = [];
  await visit.page.route("**/api/cover", (route) => held.push(route));
  await visit.field("Each skill needs").fill("2");
  await eventually(() => assert.equal(held.length, 1));
  await visit.field("Each skill needs").fill("3");
  assert.equal(await control(visit, "textbox", "Need Art").inputValue(), "3");
  await eventually(() => assert.equal(held.length, 2));
  await held[1].continue();
  await visit.headline("No team exists");
  await visit.sees(visit.column("Too few holders", 2), ["3", "3"]);
  assert.equal(await control(visit, "textbox", "Need Art").inputValue(), "3");
});

test("with many skills, costs and roles stay in sight, and cents are whole", async (visit) => {
  const skills = Array.from({ length: 12 }, (_, index) => `Skill number ${index}`).join(";");
  await drop(visit, "wide.csv", `name,cost,skills\nAna,15000.50,${skills}\nBo,20000,${skills}\n`);
  await visit.headline("A team of 1 costs 15,000.50");
  await visit.sees(visit.column("Next best", 3), "20,000.00");
  const frame = await visit.page.getByRole("group", { name: "Matrix" }).boundingBox();
  const role = await control(visit, "combobox", "Role Ana").boundingBox();
  assert.ok(role.x + role.width < frame.x + frame.width);
  await visit.page.getByText("Scroll sideways").waitFor();
});

test("the edited matrix can be downloaded, and reads back", async (visit) => {
  await openStaff(visit);
  await control(visit, "textbox", "Need Art").fill("2");
  await control(visit, "combobox", "Role Bo").selectOption("required");
  await visit.headline("A team of 3 costs 55");
  const matrix = await visit.download("Download matrix");
  await openStaff(visit);
  await drop(visit, "matrix.csv", matrix);
  await visit.headline("A team of 3 costs 55");
});

test("a matrix that would not read back as it is says so", async (visit) => {
  await drop(visit, "staff.csv", "name,Senior,skills\nAna,yes,Art\nBo,no,Maths\n");
  await visit.headline("A team of 2 costs 2");
  assert.match(await visit.download("Download matrix"), /Senior/);
  await visit.sees(visit.page.locator(".input .exports").getByRole("alert"), /read otherwise/);
});

test("the same table pasted again takes the edits out of the matrix too", async (visit) => {
  await visit.paste(STAFF);
  await visit.headline("A team of 2 costs 25");
  await control(visit, "checkbox", "Bo Art").check();
  await visit.headline("A team of 1 costs 10");
  await visit.paste(STAFF);
  await visit.headline("A team of 2 costs 25");
  assert.equal(await control(visit, "checkbox", "Bo Art").isChecked(), false);
});
