import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";

import { pageTests } from "../browser.js";

const test = pageTests("#gaps");

const WORKBOOK = new URL("../samples/office.xlsx", import.meta.url);

const findings = ({ answer }, kind) => answer.locator(`dt:text-is("${kind}") + dd li`);
const columns = ({ page }) => page.getByRole("group", { name: "Columns" }).getByRole("button");

test("each series is a strip with its gaps", async (visit) => {
  await visit.headline("7 ids are missing");
  await visit.sees(visit.answer.locator(".series h3"), ["CN-#", "INV-#"]);
  await visit.sees(findings(visit, "Missing"), [
    "CN-0017",
    "INV-0004",
    "INV-0031 to INV-0034",
    "INV-0067",
  ]);
  await visit.sees(findings(visit, "Repeated"), "INV-0052 × 2");
  const strip = visit.answer.getByRole("img", { name: /from CN-0001 to CN-0024/ });
  const [whole, gap] = [await strip.boundingBox(), await strip.locator("rect").boundingBox()];
  assert.equal(Math.round(((gap.x - whole.x) / whole.width) * 24), 16);
});

test("pasted ids, a range and voided ids give the list", async (visit) => {
  await visit.field("Ids").fill("2\n3\n7\n");
  await visit.headline("3 ids are missing");
  await visit.field("Should end at").fill("9");
  await visit.unfold("Ids that were voided");
  await visit.field("May be absent").fill("5");
  await visit.sees(findings(visit, "Missing"), ["4", "6", "8 to 9"]);
  assert.match(await visit.download("Download the list"), /,4,4,.*,6,6,.*,8,9,/s);
});

test("a column is picked from a dropped table", async (visit) => {
  await visit.drop(visit.field("Ids"), "t.csv", "order,ticket\n1,10\n2,11\n4,15\n");
  await visit.sees(columns(visit), ["order", "ticket"]);
  await visit.press("ticket");
  await visit.sees(findings(visit, "Missing"), "12 to 14");
  await visit.press("order");
  await visit.sees(findings(visit, "Missing"), "3");
});

test("workbooks and compressed files are read", async (visit) => {
  await visit.drop(visit.field("Ids"), "office.xlsx", readFileSync(WORKBOOK));
  await visit.complaint("Sheet", /Staff.*Invoices/s);
  await visit.field("Sheet").fill("Invoices");
  await visit.sees(findings(visit, "Missing"), "A-03 to A-04");
  await visit.drop(visit.field("Ids"), "ids.gz", gzipSync("1\n2\n4\n"));
  await visit.sees(findings(visit, "Missing"), "3");
});

test("the download has the gaps that the page leaves out", async (visit) => {
  const evens = Array.from({ length: 100 }, (_, index) => 2 * index);
  await visit.field("Ids").fill([...evens, 199].join("\n"));
  await visit.headline("99 ids are missing");
  assert.equal(await findings(visit, "Missing").count(), 30);
  assert.equal((await visit.download("Download the list")).match(/\bmissing\b/g).length, 99);
});

test("ids and counts above 2^53 stay exact", async (visit) => {
  await visit.field("Ids").fill("1\n9007199254740995\n");
  await visit.headline("9,007,199,254,740,993 ids are missing");
  await visit.sees(findings(visit, "Missing"), "2 to 9007199254740994");
});

test("markup in headings and groups stays text", async (visit) => {
  const name = "<img src=x onerror=alert(1)>";
  await visit.field("Ids").fill(`<i>id</i>,till\n1,${name}\n3,${name}\n`);
  await visit.press("<i>id</i>");
  await visit.unfold("other options");
  await visit.field("Group by").fill("till");
  await visit.sees(visit.answer.locator(".series h3"), name);
  assert.equal(await visit.page.locator("main :is(img, i)").count(), 0);
});

test("each fault is shown beside its input", async (visit) => {
  await visit.field("Column").fill("Nope");
  await visit.complaint("Column", /Nope/);
  await visit.field("Column").fill("");
  await visit.field("Ids").fill("1\n2\n?\n4\n");
  await visit.complaint("Ids", /3.*\?/s);
  await visit.field("Ids").fill("1\n2\n4\n");
  await visit.field("Should end at").fill("?");
  await visit.complaint("Should end at", /\?/);
  await visit.field("Should end at").fill("");
  await visit.unfold("other options");
  for (const [label, text] of [
    ["Pattern", "("],
    ["Due every", "blue moon"],
    ["Encoding", "morse"],
  ]) {
    await visit.field(label).fill(text);
    await visit.complaint(label, /./);
    await visit.field(label).fill("");
  }
  await visit.unfold("Ids that were voided");
  await visit.field("May be absent").fill("3\n?");
  await visit.complaint("May be absent", /\?/);
});

test("a file over the limit is refused before it is sent", async (visit) => {
  const dataTransfer = await visit.page.evaluateHandle(() => {
    const megabyte = new Blob([new Uint8Array(2 ** 20)]);
    const transfer = new DataTransfer();
    transfer.items.add(new File(Array(96).fill(megabyte), "huge.txt"));
    return transfer;
  });
  await visit.field("Ids").dispatchEvent("drop", { dataTransfer });
  await visit.complaint("Ids", /huge\.txt is over the page's limit of 95 MB/);
});

test("a voided list does not carry over to another file unless it is asked to", async (visit) => {
  await visit.drop(visit.field("Ids"), "march.txt", "1\n2\n4\n");
  await visit.drop(visit.page.getByText("Ids that were voided"), "voided.txt", "3\n");
  await visit.headline("Only voided ids are missing");
  await visit.page.getByText("march.txt").waitFor();
  await visit.drop(visit.page.locator("h1"), "april.txt", "2\n4\n5\n");
  await visit.headline("1 id is missing");
  await visit.page.getByText("Cleared for the new file: “May be absent”").waitFor();
  await visit.press("Bring back");
  await visit.headline("Only voided ids are missing");
});

test("a voided id that is there all the same can be reported", async (visit) => {
  await visit.unfold("Ids that were voided");
  await visit.field("May be absent").fill("INV-0005");
  await visit.field("Report any that are there all the same").check();
  await visit.sees(findings(visit, "Voided"), "INV-0005");
});

test("a typed zone outlasts a drop, and an example's rhythm does not", async (visit) => {
  await visit.openExample("Daily readings");
  await visit.field("Time zone").fill("Europe/Paris");
  const hours = ["00", "01", "03", "04"].map((hour) => `2026-03-29 ${hour}:00\n`);
  await visit.drop(visit.field("Ids"), "hours.txt", hours.join(""));
  await visit.headline("Nothing is missing");
  await visit.holds("Time zone", "Europe/Paris");
  await visit.holds("Due every", "");
});

test("of two columns with one heading, each reads its own", async (visit) => {
  await visit.drop(visit.field("Ids"), "t.csv", "No,No\n1,10\n2,11\n4,15\n");
  await visit.press("No (column 2)");
  await visit.sees(findings(visit, "Missing"), "12 to 14");
  await visit.sees(columns(visit).and(visit.page.locator("[aria-pressed=true]")), "No (column 2)");
  await visit.press("No (column 1)");
  await visit.sees(findings(visit, "Missing"), "3");
});

test("each series has a range of its own, which is kept", async (visit) => {
  await visit.unfold("A range for each series");
  await visit.field("CN-# should end at").fill("26");
  await visit.headline("9 ids are missing");
  await visit.reload();
  await visit.sees(findings(visit, "Missing").nth(1), "CN-0025 to CN-0026");

  await visit.drop(visit.field("Ids"), "tills.csv", "No,Till\n1,A/1\n2,A/1\n1,B\n2,B\n");
  await visit.press("No");
  await visit.unfold("other options");
  await visit.field("Group by").fill("Till");
  await visit.field("A/1 should end at").fill("3");
  await visit.headline("1 id is missing");
});

test("the rows behind the findings are shown, and handed over in a workpaper", async (visit) => {
  await visit.drop(visit.field("Ids"), "t.csv", "No,Who\n1,Ana\n2,<b>Bo</b>\n2,Cy\n3,Di\n5,Ed\n");
  await visit.headline("1 id is missing");
  await visit.unfold("The rows behind the findings");
  const rows = (title) => visit.answer.locator("tbody", { hasText: title }).locator("td");
  await visit.sees(rows("Missing · 4"), ["5", "3", "Di", "6", "5", "Ed"]);
  await visit.sees(rows("Duplicated · 2"), ["3", "2", "<b>Bo</b>", "4", "2", "Cy"]);
  assert.match(await visit.download("Download drawing"), /^<svg.*4 there, 1 missing/);

  await visit.drop(
    visit.page.locator("h1"),
    "paper.xlsx",
    await visit.download("Download workpaper", buffer),
  );
  await visit.complaint("Sheet", /Missing/);
});
