// The two ways in which the page is served.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";

/** No job may end by itself just because the machine is slow. */
const SERVER_FLAGS = ["--time-limit", "3600", "--threads", "1"];

const SUB_PATH = "/some/folder";
/** As an old file server has them, which knows nothing of WebAssembly. */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function startServer(...flags) {
  assert.ok(process.env.HARDNUT, "set HARDNUT to the path of the hardnut binary");
  const child = spawn(process.env.HARDNUT, ["serve", "--port", "0", ...SERVER_FLAGS, ...flags], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(child, "spawn");
  const [address] = await once(createInterface(child.stdout), "line");
  const ended = once(child, "exit");
  return { address, stop: () => (child.kill(), ended) };
}

/** Serves `folder` under a sub-path, with no header but the type. `files` stand in for its own. */
export async function startFileServer(folder, files = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(SUB_PATH.length + 1) || "index.html";
    const read = () => readFile(join(folder, name)).catch(() => undefined);
    const content = pathname.startsWith(`${SUB_PATH}/`) && (files[name] ?? (await read()));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(content ? 200 : 404, { "Content-Type": type }).end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, requests, stop };
}
