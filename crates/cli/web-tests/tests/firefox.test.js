// Opens the static site once in Firefox. Playwright drives only a build of its own, so a script
// that is added to the page takes the steps, and reports by asking for a file that is not there.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { isSite, program } from "../browser.js";
import { startFileServer } from "../servers.js";
import { eventually } from "../visit.js";

/** Whatever Firefox would fetch of its own accord goes to the test's server, and no further. */
const preferences = (port) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
});

/** Runs in the page. */
async function tour() {
  const report = (text) => fetch(`seen?${encodeURIComponent(text)}`);
  const appearing = async (selector) => {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      const found = document.querySelector(selector);
      if (found) return found;
    }
  };
  const headline = () => appearing('.answer-body[aria-busy="false"] > :first-child');
  addEventListener("error", ({ message }) => report(message));
  for (const view of [
    "games",
    "games/rules",
    "cover",
    "gaps",
    "gadgets",
    "gadgets/minimise",
    "check",
  ]) {
    await new Promise((resolve) => {
      addEventListener("hashchange", resolve, { once: true });
      location.hash = view;
    });
    await report(((await headline()).querySelector("h2") ?? (await headline())).textContent);
  }
  location.hash = "games/values?game=0.007&to=9&search=on&v=1";
  const progress = await appearing(".values .answer > .progress:not([hidden])");
  while (!/\d/.test(progress.textContent)) await appearing("body");
  progress.querySelector("button").click();
  await report((await headline()).parentElement.textContent.match(/The search went|$/)[0]);
  await navigator.serviceWorker.ready;
  await report("offline");
}

const EXPECTED = [
  "You can win",
  "17 of 441 positions are lost",
  "A team of 5 costs 147,000",
  "7 ids are missing",
  "A gadget of 5 constraints",
  "3 terms",
  "Valid",
  "The search went",
  "offline",
];

if (isSite) {
  test("in Firefox each engine answers, a search can be stopped, and the site is kept", async () => {
    const page = readFileSync(join(process.env.SITE, "index.html"), "utf8");
    const server = await startFileServer(process.env.SITE, {
      "index.html": page.replace("</head>", '<script type="module" src="tour.js"></script></head>'),
      "tour.js": `(${tour})();`,
    });
    const profile = mkdtempSync(join(tmpdir(), "hardnut-firefox-"));
    const settings = Object.entries(preferences(Number(new URL(server.address).port)));
    const lines = settings.map((setting) => `user_pref(${JSON.stringify(setting).slice(1, -1)});`);
    writeFileSync(join(profile, "user.js"), lines.join("\n"));
    const flags = ["--headless", "--no-remote", "--profile", profile, `${server.address}/`];
    const firefox = spawn(program("firefox-esr", "firefox"), flags, {
      stdio: "ignore",
      env: { ...process.env, HOME: profile },
    });
    const ended = once(firefox, "exit");
    const seen = () => server.requests.flatMap((line) => line.split("/seen?").slice(1));
    try {
      for (const step of EXPECTED.keys())
        await eventually(() => assert.ok(seen().length > step, seen().join()));
      assert.deepEqual(seen().map(decodeURIComponent), EXPECTED);
    } finally {
      firefox.kill();
      await ended;
      server.stop();
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    }
  });
}
