// Sends questions to the engines in workers of this browser. It stands in for server/transport.js.

import { parseExactly } from "../server/json.js";
import { Unavailable } from "../server/refusal.js";

export { prepare } from "./limits.js";

/** @import { Watcher } from "../server/ask.js" */
/** @import { Report, Task } from "./worker.js" */

/** As often as the server reports. */
const PROGRESS_INTERVAL_MS = 200;
/** The command hands over its best within a second of a stop, and a phone is some times slower. */
const LONGEST_STOPPING_MS = 8000;
/** A module never gives memory back, so a worker that has grown past this is not used again. */
const MOST_BYTES_KEPT = 64 * 2 ** 20;
/** A view asks at most two things at once. */
const MOST_IDLE = 2;

const NO_ENGINES = "the engines could not be loaded; the first visit needs a connection";

/** @type {Promise<WebAssembly.Module> | undefined} */
let engines;
/** @type {Worker[]} */
const idle = [];
/** @type {Map<number, Job>} */
const running = new Map();
let jobsStarted = 0;

/**
 * The last line of the reply, as the server would send it.
 * @param {string} command
 * @param {string} body
 * @param {Watcher} watcher
 * @throws {Unavailable}
 */
export async function send(command, body, { signal, onProgress }) {
  const number = jobsStarted++;
  const job = new Job();
  const report = () => onProgress?.({ job: number, ...job.standing });
  const reporting = setInterval(report, PROGRESS_INTERVAL_MS);
  const drop = () => job.fail("the question was withdrawn");
  running.set(number, job);
  signal?.addEventListener("abort", drop);
  try {
    return parseExactly(await job.run(command, body));
  } finally {
    clearInterval(reporting);
    running.delete(number);
    signal?.removeEventListener("abort", drop);
    job.end();
  }
}

/**
 * Ends a job early. It still replies, with the best that it knows.
 * @param {number} job
 */
export function stop(job) {
  running.get(job)?.stop();
}

class Job {
  /** @type {{ progress: string, fraction: number | null }} */
  standing = { progress: "loading the engines", fraction: null };

  /** The worker goes on for as long as this address can be read. */
  #leave = URL.createObjectURL(new Blob());
  /** @type {PromiseWithResolvers<string>} */
  #reply = Promise.withResolvers();
  /**
   * While it works on this job.
   * @type {Worker | undefined}
   */
  #worker;

  /**
   * @param {string} command
   * @param {string} body
   */
  async run(command, body) {
    const module = await Promise.race([loadEngines(), this.#reply.promise]);
    this.standing = { progress: "working", fraction: null };
    const worker =
      idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker = worker;
    worker.onerror = () => this.fail(NO_ENGINES);
    worker.onmessage = ({ data }) => this.#receive(worker, data);
    worker.postMessage(/** @type {Task} */ ({ module, command, body, leave: this.#leave }));
    return this.#reply.promise;
  }

  stop() {
    URL.revokeObjectURL(this.#leave);
    const patience = this.#worker ? LONGEST_STOPPING_MS : 0;
    setTimeout(() => this.fail("the work was stopped before anything was known"), patience);
  }

  /**
   * It does nothing once there is a reply.
   * @param {string} cause
   */
  fail(cause) {
    this.#reply.reject(new Unavailable(cause));
  }

  end() {
    // A browser may let a busy worker run on for seconds, so it is told to stop as well.
    URL.revokeObjectURL(this.#leave);
    this.#worker?.terminate();
  }

  /**
   * @param {Worker} worker
   * @param {Report} report
   */
  #receive(worker, report) {
    if ("progress" in report) {
      this.standing = report;
    } else if ("failure" in report) {
      this.fail(report.failure);
    } else {
      if (report.bytesHeld <= MOST_BYTES_KEPT && idle.length < MOST_IDLE) {
        this.#worker = undefined;
        idle.push(worker);
      }
      this.#reply.resolve(report.line);
    }
  }
}

/** Compiles them once for all workers. After a failure it tries again. */
function loadEngines() {
  engines ??= compile().catch(() => {
    engines = undefined;
    throw new Unavailable(NO_ENGINES);
  });
  return engines;
}

async function compile() {
  const { body } = await fetch(new URL("engines_bg.wasm.gzip", import.meta.url));
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}
