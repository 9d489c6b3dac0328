// Questions and their replies, in the shape that the crate `hardnut-page` gives them. How they
// travel is the business of transport.js.

import { stringifyExactly } from "./json.js";
import { Refusal, Unavailable } from "./refusal.js";
import { send } from "./transport.js";
import { settingsIn, worded } from "./wording.js";

export { stop } from "./transport.js";

/** @import { Exact } from "./json.js" */
/** @import { Piece } from "./wording.js" */

/** @typedef {{ text: string } | { base64: string }} Upload */

/**
 * @typedef {object} Question
 * @property {string} command Such as `game solve`.
 * @property {Record<string, unknown>} request The command's flags.
 * @property {Record<string, Upload>} [files] What the names in the request stand for.
 * @property {string[]} [formats] Forms of the answer to send beside its JSON.
 * @property {string[]} [outputs] Names that the request writes to.
 */

/**
 * @template Answer
 * @typedef {object} Reply
 * @property {Answer} answer
 * @property {string[]} notes
 * @property {Record<string, string>} formats
 * @property {Record<string, string>} outputs
 * @property {string | null} limit The one that cut the work short, in words.
 */

/** @typedef {{ job: number, progress: string, fraction: Exact | null }} Progress */

/**
 * Aborting drops the job.
 * @typedef {{ signal?: AbortSignal, onProgress?: (progress: Progress) => void }} Watcher
 */

/** @typedef {<Answer>(question: Question) => Promise<Reply<Answer>>} Ask */

/**
 * @template Answer
 * @param {Question} question
 * @param {Watcher & { element?: Element }} [asker] `element` is a part of the view whose labels
 *   the messages should use.
 * @returns {Promise<Reply<Answer>>}
 * @throws {Refusal}
 */
export async function ask({ command, ...body }, { signal, onProgress, element } = {}) {
  signal?.throwIfAborted();
  const sending = send(command, stringifyExactly(body), { signal, onProgress });
  const last = await sending.finally(() => signal?.throwIfAborted());
  if (last.stopped) throw new Unavailable(last.error);
  const word = (/** @type {Piece[]} */ pieces) => worded(pieces, element?.closest(".view"));
  if (!("error" in last)) return { ...last, notes: last.note_pieces.map(word) };
  const refusal = new Refusal(word(last.error_pieces), last);
  refusal.mentions = settingsIn(last.error_pieces);
  throw refusal;
}
