// The page's side of the protocol in src/serve/api.rs. The static site has site/transport.js in its
// place.

import { parseExactly } from "./json.js";
import { Unavailable } from "./refusal.js";

/** @import { Watcher } from "./ask.js" */

const TOO_MANY_REQUESTS = 429;
const NO_SERVER = "the server does not answer; is “hardnut serve” still running?";

/**
 * Readies what `send` needs, and says in `footer` what it lacks. A server needs and lacks nothing.
 * @type {(footer: HTMLElement) => void}
 */
export const prepare = () => undefined;

/**
 * The last line of the reply. Aborting closes the connection, which makes the server drop the job.
 * @param {string} command
 * @param {string} body
 * @param {Watcher} watcher
 * @throws {Unavailable}
 */
export async function send(command, body, { signal, onProgress }) {
  const sending = fetch(`api/${command.replace(" ", "/")}`, { method: "POST", body, signal });
  const response = await sending.catch(() => undefined);
  const last = response && (await lastLine(response, onProgress).catch(() => undefined));
  if (last === undefined) throw new Unavailable(NO_SERVER);
  if (response?.status === TOO_MANY_REQUESTS) throw new Unavailable(last.error);
  return last;
}

/**
 * Ends a job early. It still replies, with the best that it knows.
 * @param {number} job
 */
export function stop(job) {
  // If the server has gone, the job's own connection fails and says so.
  fetch(`stop/${job}`, { method: "POST" }).catch(() => undefined);
}

/**
 * The line that is no report of progress, unless the reply breaks off before it.
 * @param {Response} response
 * @param {Watcher["onProgress"]} onProgress
 */
async function lastLine(response, onProgress) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  let last;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const message of lines.map(parseExactly)) {
      if ("job" in message) onProgress?.(message);
      else last = message;
    }
  }
  return last;
}
