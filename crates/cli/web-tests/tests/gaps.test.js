import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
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
