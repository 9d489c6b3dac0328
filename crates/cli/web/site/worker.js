// Runs the engines, one question at a time.
//
// While they run, no message can arrive, and memory can be shared only under special headers. So
// each question comes with the address of an empty blob, which the page revokes to say "stop". That
// can be tested from within the work.

import start, { answer } from "./engines.js";

/** @typedef {{ module: WebAssembly.Module, command: string, body: string, leave: string }} Task */

/**
 * @typedef {{ progress: string, fraction: number | null }
 *   | { line: string, bytesHeld: number }
 *   | { failure: string }} Report
 */

const USE_THE_COMMAND = "the hardnut command can use more";

/** @type {(report: Report) => void} */
const tell = (report) => postMessage(report);

addEventListener("message", async (/** @type {MessageEvent<Task>} */ { data }) => {
  const { module, command, body, leave } = data;
  // If this browser cannot read it at all, that is no word from the page.
  const canBeStopped = isReadable(leave);
  /** @type {string | undefined} */
  let panic;
  const watcher = {
    /** @type {(progress: string, fraction?: number) => boolean} */
    report(progress, fraction) {
      tell({ progress, fraction: fraction ?? null });
      return canBeStopped && !isReadable(leave);
    },
    fault: (/** @type {string} */ message) => (panic = message),
  };
  Object.assign(globalThis, { watcher });
  try {
    const { memory } = await start({ module_or_path: module });
    const line = answer(command, body);
    tell({ line, bytesHeld: memory.buffer.byteLength });
  } catch (error) {
    tell({ failure: explained(error, panic) });
  }
});

/** @param {string} address */
function isReadable(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {unknown} error
 * @param {string | undefined} panic
 */
function explained(error, panic) {
  // Rust counts a list of over 2 GB as a panic, and memory that is refused as a bare trap.
  const lacksMemory = /unreachable|out of memory|allocat/i;
  const cause = panic ?? String(error);
  if (panic === undefined && /stack|recursion/i.test(cause)) {
    return `the browser ran out of stack, as the question is nested too deeply; ${USE_THE_COMMAND}`;
  }
  if (panic === undefined ? lacksMemory.test(cause) : panic.includes("capacity overflow")) {
    return `the browser ran out of memory; ${USE_THE_COMMAND}`;
  }
  return `the work broke off. If no file is damaged, this is a fault in hardnut: ${cause}`;
}
