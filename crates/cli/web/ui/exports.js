// Buttons that take an answer away: as a file, or as a certificate for the Check view.

import { handOver } from "../check/inbox.js";
import { Refusal } from "../server/refusal.js";
import { Complaint } from "./complaint.js";
import { button, html } from "./dom.js";
import { Inquiry } from "./inquiry.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */

/** @typedef {{ label: string, run: (ask: Ask) => Promise<void> }} Export */

const CERTIFICATE = "certificate.json";

/** @param {Export[]} exports */
export function exportButtons(exports) {
  const [inquiry, complaint] = [new Inquiry(), new Complaint()];
  const buttons = exports.map(({ label, run }) =>
    button(label, () => {
      complaint.clear();
      inquiry.run(run, (refusal) => complaint.show(refusal.message));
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
 * A certificate can cost more than the answer did, so it is made only on demand.
 * @param {Question} question
 * @returns {Export[]}
 */
export function certificateExports(question) {
  return [
    {
      label: "Download certificate",
      run: async (ask) => download(CERTIFICATE, await certify(question, ask)),
    },
    { label: "Check the proof", run: async (ask) => handOver(await certify(question, ask)) },
  ];
}

/**
 * @param {Question} question
 * @param {Ask} ask
 */
export async function certify({ command, request, files }, ask) {
  /** @type {Reply<unknown>} */
  const { outputs, notes } = await ask({
    command,
    request: { ...request, certificate: CERTIFICATE },
    files,
    outputs: [CERTIFICATE],
  });
  if (CERTIFICATE in outputs) return outputs[CERTIFICATE];
  throw new Refusal(["the work ended before there was a certificate", ...notes].join("; "));
}

/**
 * @param {string} fileName
 * @param {string} content
 */
export function download(fileName, content) {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href: address, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
