// A link is anyone's text. Whatever it holds, the view answers or refuses, and does not break.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { pageTests } from "../browser.js";

const test = pageTests("#games");

const SAMPLES = JSON.parse(readFileSync(new URL("../samples/version-1.json", import.meta.url)));
const ROUNDS = Number(process.env.ROUNDS ?? 8);

const ODD_TEXTS = [
  "",
  " ",
  "=",
  "=0",
  "-1",
  "0",
  "on",
  "pass",
  "\n\n",
  "%",
  "a/b",
  "<img src=x>",
  "constructor",
  "💥",
  '"',
  "9".repeat(30),
];
const ODD_KEYS = [
  "__proto__",
  "toString",
  "table/file",
  "input/file",
  "box/graph/1/file",
  "edit/p+0/name",
  "edit/s+0/name",
  "edit/",
  "rule/1/kind",
  "from/=/",
  "moves",
  "need",
  "people_in",
];

test("links that are damaged at random break no view", async (visit) => {
  let state = 1;
  const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
  for (const { view, stored } of SAMPLES) {
    for (let round = 0; round < ROUNDS; round++) {
      const query = new URLSearchParams(stored.draft);
      query.set(pick(Object.keys(stored.draft)), pick(ODD_TEXTS));
      query.set(pick(ODD_KEYS), pick(ODD_TEXTS));
      await visit.page.evaluate((hash) => {
        location.hash = hash;
        return new Promise((shown) =>
          addEventListener("hashchange", () => shown(), { once: true }),
        );
      }, `${view}?${query}&v=1`);
      await visit.settled();
      assert.equal(await visit.page.locator("main img[src=x]").count(), 0, String(query));
    }
  }
});
