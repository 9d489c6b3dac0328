// Starts Chromium and the page for a file of tests, and gives each test a fresh visit. The page is
// the static site in the folder SITE if that is set, and otherwise that of `hardnut serve`.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { startFileServer, startServer } from "./servers.js";
import { Visit } from "./visit.js";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Chromium logs every refusal by the server, and on the site every job that was told to stop. */
const LOGGED_REFUSAL = /^Failed to load resource: .*(status of 4(00|29)|net::ERR_)/;

export const isSite = Boolean(process.env.SITE);

/** The path of the first of these that is installed. */
export function program(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = paths.find(existsSync);
  assert.ok(path, `these tests need ${names[0]} on the PATH`);
  return path;
}

export function startBrowser() {
  return chromium.launch({ executablePath: program(...BROWSER_NAMES), args: QUIET_FLAGS });
}

/**
 * Returns a function that declares a test of the view at `hash`. The test also fails on any
 * uncaught error, console error, breach of the Content-Security-Policy or request to another site.
 * Its `ofServer` and `ofSite` declare tests that only one of the two has.
 */
export function pageTests(hash) {
  let server, browser;
  after(() => Promise.all([browser?.close(), server?.stop()]));

  const declare = (title, body, options = {}) =>
    test(title, async () => {
      // Not beforehand, since a file that declares no test would never close them.
      server ??= await (isSite ? startFileServer(process.env.SITE) : startServer());
      browser ??= await startBrowser();
      // To keep the site for use offline takes a second, which few tests need.
      const usual = { reducedMotion: "reduce", serviceWorkers: "block" };
      const context = await browser.newContext({ ...usual, ...options });
      const page = await context.newPage();
      const visit = new Visit(page, server);
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (message) => {
        if (message.type() === "error") faults.push(message.text());
      });
      context.on("request", (request) => {
        const isOwn = request.url().includes(new URL(visit.address).origin);
        if (!isOwn) faults.push(`fetched ${request.url()}`);
        if (isSite && request.method() !== "GET") faults.push(`sent to ${request.url()}`);
      });
      try {
        await visit.open(hash);
        await body(visit);
        assert.deepEqual(
          faults.filter((fault) => !LOGGED_REFUSAL.test(fault)),
          [],
        );
      } finally {
        await context.close();
      }
    });
  const omit = () => undefined;
  return Object.assign(declare, {
    ofServer: isSite ? omit : declare,
    ofSite: isSite ? declare : omit,
  });
}
