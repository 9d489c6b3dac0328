// Starts `hardnut serve` and Chromium for a file of tests, and gives each test a fresh page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

import { Visit } from "./visit.js";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** No job may end by itself just because the machine is slow. */
const SERVER_FLAGS = ["--time-limit", "3600", "--threads", "1"];

/** Chromium logs every refusal by the server, though the page shows it as it should. */
const LOGGED_REFUSAL = /^Failed to load resource: .*(status of 4(00|29)|net::ERR_)/;

export async function startServer() {
  assert.ok(process.env.HARDNUT, "set HARDNUT to the path of the hardnut binary");
  const child = spawn(process.env.HARDNUT, ["serve", "--port", "0", ...SERVER_FLAGS], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(child, "spawn");
  const [address] = await once(createInterface(child.stdout), "line");
  const ended = once(child, "exit");
  return { address, stop: () => (child.kill(), ended) };
}

export function startBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = paths.find(existsSync);
  assert.ok(executablePath, "these tests need chromium on the PATH");
  return chromium.launch({ executablePath, args: QUIET_FLAGS });
}

/**
 * Returns a function that declares a test of the view at `hash`. The test also fails on any
 * uncaught error, console error, breach of the Content-Security-Policy or request to another site.
 */
export function pageTests(hash) {
  let server, browser;
  before(async () => {
    server = await startServer();
    browser = await startBrowser();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  return (title, body, options = {}) =>
    test(title, async () => {
      const context = await browser.newContext({ reducedMotion: "reduce", ...options });
      const page = await context.newPage();
      const visit = new Visit(page, server.address);
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (message) => {
        if (message.type() === "error") faults.push(message.text());
      });
      page.on("request", (request) => {
        if (!request.url().includes(visit.address)) faults.push(`fetched ${request.url()}`);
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
}
