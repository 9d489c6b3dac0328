import { filesOf } from "../server/upload.js";
import { AnswerPanel } from "../ui/answer-panel.js";
import { certify } from "../ui/exports.js";
import { Form } from "../ui/form.js";
import { exampleButtons, markExample, view } from "../ui/layout.js";
import { notes, remark, verdict } from "../ui/prose.js";
import { Source } from "../ui/source.js";
import { sentence } from "../ui/words.js";
import { EXAMPLES } from "./examples.js";
import { openInbox } from "./inbox.js";

/** @import { Ask, Reply } from "../server/ask.js" */
/** @import { Example } from "./examples.js" */

/** @typedef {{ valid: boolean, statement: string, reason: string, complete: boolean }} Checked */

const LONGEST_LAID_OUT = 100_000;

export function checkView() {
  const source = new Source({
    name: "certificate.json",
    label: "Certificate",
    rows: 18,
    invitation: "or drop or paste one here.",
  });
  source.control.setAttribute("wrap", "soft");
  const panel = new AnswerPanel();

  /** @param {(ask: Ask) => Promise<string>} [obtain] Gets a certificate in place of the old. */
  function check(obtain) {
    source.complaint.clear();
    const draw = async (/** @type {Ask} */ ask) => {
      if (obtain) source.write(inParagraphs(await obtain(ask)));
      const file = source.read();
      const request = { file: file.name };
      return checkAnswer(await ask({ command: "check", request, files: filesOf(file) }));
    };
    panel.show(draw, (refusal) => source.complain(refusal));
  }

  /** @param {Example} example */
  function openExample({ question, forge = (text) => text }) {
    check(async (ask) => forge(await certify(question, ask)));
  }

  /** @param {string} certificate */
  function receive(certificate) {
    markExample(examples);
    check(async () => certificate);
  }

  const examples = exampleButtons(EXAMPLES, openExample);
  const waiting = openInbox(receive);
  if (waiting === undefined) openExample(EXAMPLES[0]);
  else receive(waiting);
  new Form([source]).onChange(() => check());

  return view({
    name: "check",
    question: "Does the proof hold?",
    introduction:
      "A certificate holds a problem, a claim and a proof. The checker shares no code with the " +
      "solvers, so you need not trust them.",
    examples,
    input: source.element,
    answer: panel.element,
  });
}

/**
 * Sets the parts of a short certificate apart, and adds spaces at which its lines can break.
 * @param {string} certificate
 */
function inParagraphs(certificate) {
  if (certificate.length > LONGEST_LAID_OUT) return certificate;
  return certificate
    .replace(/("(?:[^"\\]|\\.)*")|[,:]/g, (mark, string) => string ?? `${mark} `)
    .replace(/, ("(?:problem|claim|proof)":)/g, ",\n\n$1");
}

/** @param {Reply<Checked>} reply */
function checkAnswer({ answer: { valid, statement, reason, complete }, notes: remarks }) {
  if (valid) {
    const caution = "This holds for the problem in the certificate. Make sure that it is yours.";
    return [verdict("good", "Valid", sentence(statement)), remark(caution), notes(remarks)];
  }
  const [judgement, meaning] = complete
    ? [
        verdict("bad", "Rejected", sentence(reason)),
        "The claim may be true or false: this does not prove it.",
      ]
    : [verdict("open", "Not checked", sentence(reason)), "The certificate may yet be valid."];
  return [judgement, remark(meaning), notes(remarks)];
}
