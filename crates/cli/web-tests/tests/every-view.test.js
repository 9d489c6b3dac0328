import assert from "node:assert/strict";

import axe from "axe-core";

import { pageTests } from "../browser.js";

const test = pageTests("#games");

const VIEWS = [
  "#games",
  "#games/values",
  "#games/rules",
  "#cover",
  "#gaps",
  "#gadgets",
  "#gadgets/minimise",
  "#check",
];
const SCREENS = {
  "wide and light": { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  "narrow and dark": { viewport: { width: 320, height: 640 }, colorScheme: "dark" },
};

function overflow({ page }) {
  return page.evaluate(() => {
    const { scrollWidth, clientWidth } = document.documentElement;
    return Math.max(scrollWidth - clientWidth, 0);
  });
}

async function barriers({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test(
    `${screen}, each view opens on an answer and has no barrier that axe can find`,
    async (visit) => {
      for (const view of VIEWS) {
        await visit.open(view);
        await visit.headline(/./);
        assert.deepEqual(await barriers(visit), [], view);
      }
    },
    options,
  );
}

test(
  "every example is answered, and fits a narrow screen",
  async (visit) => {
    const examples = visit.page.getByRole("group", { name: "Examples" }).getByRole("button");
    for (const view of VIEWS) {
      await visit.open(view);
      const titles = await examples.allTextContents();
      assert.ok(titles.length > 1, view);
      for (const title of titles) {
        await visit.openExample(title);
        await visit.headline(/./);
        assert.equal(await overflow(visit), 0, `${view}: ${title}`);
      }
    }
  },
  SCREENS["narrow and dark"],
);

test("views are reached by keyboard, and keep what was typed", async (visit) => {
  await visit.field("Starting position").fill("nim 4 4");
  await visit.headline("You cannot win");
  await visit.tabTo(visit.page.getByRole("link", { name: "Cover" }));
  await visit.keys("Enter");
  await visit.sees(visit.page.locator("h1:focus"), "Who should be on the team?");
  assert.equal(await visit.page.title(), "Cover · hardnut");
  await visit.page.goBack();
  await visit.headline("You cannot win");
});
