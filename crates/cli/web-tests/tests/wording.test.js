// How errors and notes name the settings that they mention.

import assert from "node:assert/strict";

import { pageTests } from "../browser.js";

const test = pageTests("#gaps");

const notes = ({ answer }) => answer.getByRole("list", { name: "Notes" }).getByRole("listitem");

test("an error names a setting by the label of its control", async (visit) => {
  await visit.field("Ids").fill("Id,Ref\n1,10\n2,11\n4,13\n");
  await visit.complaint("Column", /“Column” set to Id or “Column” set to Ref/);
});

test("a note does too", async (visit) => {
  await visit.field("Ids").fill("2026-01-01\n2026-01-02\n2026-01-04\n");
  await visit.sees(notes(visit), /“Due every”/);
});

test.ofServer("each kind of setting is worded, and its value stays text", async (visit) => {
  const markup = "<img src=x onerror=alert(1)>";
  const settings = [
    [
      { setting: "name_column", value: markup, flag: "--name-column x" },
      `“Names” set to ${markup}`,
    ],
    [{ setting: "partial", value: null, flag: "--partial" }, "“Settle for what can be covered”"],
    [{ setting: "decimal_mark", value: "comma", flag: "-" }, "“Decimals” set to 1.234,50"],
    // Only another view has a control for this one.
    [{ setting: "every", value: "day", flag: "--every day" }, "--every day"],
  ];
  await visit.page.route("**/api/cover", async (route) => {
    const lines = await (await route.fetch()).text();
    const reply = JSON.parse(lines.trim().split("\n").at(-1));
    reply.note_pieces = settings.map(([setting]) => ["add ", setting]);
    await route.fulfill({ body: `${JSON.stringify(reply)}\n` });
  });
  await visit.page.getByRole("link", { name: "Cover" }).click();
  const expected = settings.map(([, words]) => `add ${words}`);
  await visit.sees(notes(visit).filter({ hasText: /^add / }), expected);
  assert.equal(await visit.page.locator("main img").count(), 0);
});
