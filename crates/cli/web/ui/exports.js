// Buttons that take an answer away: as a file, or as a certificate for the Check view.

import { handOver } from "../check/inbox.js";
import { Refusal } from "../server/refusal.js";
import { Complaint } from "./complaint.js";
import { button, html } from "./dom.js";
import { Inquiry } from "./inquiry.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */

/** @typedef {{ label: string, run: (ask: Ask) => Promise<void> }} Export */

export const CERTIFICATE = "certificate.json";

/** @param {Export[]} exports */
export function exportButtons(exports) {
  const inquiry = new Inquiry();
  const complaint = new Complaint();
  const buttons = exports.map(({ label, run }) =>
    button(label, () => {
      complaint.clear();
      inquiry.run(run, { onRefusal: (refusal) => complaint.show(refusal.message) });
    }),
  );
  const row = html("div", { class: "buttons" }, buttons);
  return html("div", { class: "exports" }, row, inquiry.element, complaint.element);
}

/**
 * @param {string} label
 * @param {string} fileName
 * @param {string} content
 * @returns {Export}
 */
export function readyFile(label, fileName, content) {
  return { label, run: async () => download(fileName, content) };
}

/**
 * @param {(ask: Ask) => Promise<string>} obtain Gets the certificate of the answer that is shown.
 * @returns {Export[]}
 */
export function certificateExports(obtain) {
  return [
    { label: "Download certificate", run: async (ask) => download(CERTIFICATE, await obtain(ask)) },
    { label: "Check the proof", run: async (ask) => handOver(await obtain(ask)) },
  ];
}

/**
 * Asks again, since a certificate can cost more than the answer did.
 * @param {Question} question
 * @param {Ask} ask
 * @param {Record<string, unknown>} [shown] Fields of the first answer, which the second must have.
 */
export async function certify({ command, request, files }, ask, shown = {}) {
  /** @type {Reply<Record<string, unknown>>} */
  const reply = await ask({
    command,
    request: { ...request, certificate: CERTIFICATE },
    files,
    outputs: [CERTIFICATE],
  });
  const certificate = certificateIn(reply);
  const differs = (/** @type {string} */ name) =>
    JSON.stringify(reply.answer[name]) !== JSON.stringify(shown[name]);
  if (!Object.keys(shown).some(differs)) return certificate;
  if (!reply.answer.complete) throw new Refusal("the work ended before this answer was proved");
  throw new Refusal("the proof came to another answer than the one shown; ask again");
}

/** @param {Reply<unknown>} reply */
export function certificateIn({ outputs, notes }) {
  if (CERTIFICATE in outputs) return outputs[CERTIFICATE];
  throw new Refusal(["the work ended before there was a certificate", ...notes].join("; "));
}

/**
 * @param {string} fileName
 * @param {BlobPart} content
 */
export function download(fileName, content) {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href: address, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
