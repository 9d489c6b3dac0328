import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

import { pageTests } from "../browser.js";
import { startServer } from "../servers.js";
import { eventually } from "../visit.js";

const test = pageTests("#games/values");

/** No period of this game is known. */
const ENDLESS = "0.007";
const PLACES = 8;

async function startEndlessSearch(visit) {
  await visit.field("Game").fill(ENDLESS);
  await visit.headline("No period so far");
  await visit.field("Search on until a period is proved").check();
  await visit.answer.getByRole("progressbar").waitFor();
}

/** 600 people with 12 skills each out of 300, spread by a fixed random sequence. */
function hardCover() {
  let state = 1;
  const skill = () => `S${(state = (state * 48271) % 2147483647) % 300}`;
  const skills = () => [...new Set(Array.from({ length: 12 }, skill))].join(";");
  const people = Array.from({ length: 600 }, (_, index) => `P${index},${skills()}`);
  return ["name,skills", ...people].join("\n");
}

function post({ address }, command, request, signal) {
  const body = JSON.stringify({ request });
  return fetch(`${address}/api/${command}`, { method: "POST", body, signal });
}

/** Runs `body` while other clients hold `count` of the server's places. */
async function whileOthersWork(visit, count, body) {
  const others = new AbortController();
  const hold = () =>
    eventually(async () => {
      const reply = await post(visit, "game/period", { game: ENDLESS }, others.signal);
      assert.equal(reply.status, 200);
      // A reply that nobody reads may be collected, which would close its connection.
      reply.text().catch(() => undefined);
    });
  try {
    await Promise.all(Array.from({ length: count }, hold));
    await body();
  } finally {
    others.abort();
  }
}

/** Holds that the page's job keeps the server's last place until `end`, and no longer. */
async function freesItsPlace(visit, end) {
  const status = async () => (await post(visit, "game/list", {})).status;
  await startEndlessSearch(visit);
  await whileOthersWork(visit, PLACES - 1, async () => {
    assert.equal(await status(), 429);
    await end();
    await eventually(async () => assert.equal(await status(), 200));
  });
}

test("a long search shows progress, and says what it knows when stopped", async (visit) => {
  await startEndlessSearch(visit);
  await visit.sees(visit.answer.locator(".progress span").first(), /\d/);
  assert.equal(await visit.answer.locator(".answer-body").isVisible(), false);
  await visit.tabTo(visit.button("Stop"));
  await visit.keys("Enter");
  await visit.sees(visit.answer.getByText("The search went as far"), /heap [\d,]+/);
  await visit.headline("No period so far");
  await visit.answer.getByRole("progressbar").waitFor({ state: "hidden" });
});

test("a stopped reading of ids says nothing, and can be run again", async (visit) => {
  await visit.open("#gaps");
  await visit.unfold("other options");
  await visit.field("Pattern").fill("(?i).*?id\\W*(\\d+)");
  // Packed files that are joined are one file, and this one has a gigabyte of text.
  const packed = gzipSync("A line of a log, with an id: 7\n".repeat(100_000));
  await visit.drop(visit.field("Ids"), "log.gz", Buffer.concat(Array(300).fill(packed)));
  await visit.answer.getByText(/\d/).and(visit.page.locator(".progress span")).waitFor();
  await visit.press("Stop");
  await visit.headline("Nothing can be said yet");
  await visit.press("Ask again");
  await visit.button("Stop").waitFor();
});

test("a long search blocks no other view", async (visit) => {
  await startEndlessSearch(visit);
  await visit.page.getByRole("link", { name: "Gaps" }).click();
  await visit.headline("7 ids are missing");
  await visit.page.goBack();
  await visit.button("Stop").waitFor();
});

test.ofServer("a new question ends the old search", (visit) =>
  freesItsPlace(visit, () => visit.field("Game").fill("kayles")),
);

test.ofServer("closing the page ends its search", (visit) =>
  freesItsPlace(visit, () => visit.page.close()),
);

test.ofServer("a full server says so, and the question can be asked again", async (visit) => {
  await whileOthersWork(visit, PLACES, async () => {
    await visit.field("Game").fill("kayles");
    await visit.sees(visit.answer.getByRole("alert"), /8 jobs are running/);
    assert.equal(await visit.field("Game").getAttribute("aria-invalid"), null);
  });
  await eventually(async () => assert.equal((await post(visit, "game/list", {})).status, 200));
  await visit.press("Try again");
  await visit.headline("The period is 12");
});

test("a stopped opponent can be asked again, or its turn undone", async (visit) => {
  await visit.open("#games");
  await visit.field("Hints").uncheck();
  await visit.field("Starting position").fill("cram 11x11");
  await visit.page.locator('.spot[data-key="1:11,11"]').click();
  await visit.page.locator('.spot[data-key="1:11,10"]').click();
  await visit.press("Stop");
  await visit.headline("The opponent was stopped");
  await visit.press("Let the opponent move");
  await visit.button("Stop").waitFor();
  await visit.press("Undo");
  await visit.headline("Your move");
});

test("a stopped cover claims no optimum", async (visit) => {
  await visit.open("#cover");
  await visit.drop(visit.button("Choose a file…"), "hard.csv", hardCover());
  await visit.button("Stop").waitFor();
  await visit.page.locator(".matrix").waitFor({ state: "hidden" });
  await visit.press("Stop");
  await visit.sees(visit.answer.locator(".verdict.open p"), /best so far|cut short/);
});

test("the proof of a stopped cover is of the team that is shown", async (visit) => {
  await visit.open("#cover");
  await visit.drop(visit.button("Choose a file…"), "hard.csv", hardCover());
  await visit.answer.getByText(/Best \d+, lower bound/).waitFor();
  await visit.press("Stop");
  await visit.sees(visit.answer.locator(".verdict.open p"), /best so far/);
  const shown = (await visit.download("Download team")).match(/^P\d+/gm);
  assert.deepEqual(JSON.parse(await visit.download("Download certificate")).claim.chosen, shown);
});

test.ofServer("a server that dies in mid-search leaves no answer", async (visit) => {
  const doomed = await startServer();
  try {
    visit.address = doomed.address;
    await visit.open("#games/values");
    await startEndlessSearch(visit);
  } finally {
    await doomed.stop();
  }
  await visit.sees(visit.answer.getByRole("alert"), /server does not answer/);
  await visit.sees(visit.answer.locator("h2"), []);
});

test.ofServer("an answer that ran out of memory says so", async (visit) => {
  const small = await startServer("--memory", "32M");
  try {
    visit.address = small.address;
    await visit.open("#games");
    await visit.field("Starting position").fill("a.rules h:3000000000");
    await visit.field("a.rules").fill("h(n) -> h(n - 1)\nh(n) -> h(n / 2) if n > 3\n");
    await visit.headline("Who wins is not known");
    await visit.sees(visit.answer.locator(".notice"), /^The memory limit was reached/);
  } finally {
    await small.stop();
  }
});
