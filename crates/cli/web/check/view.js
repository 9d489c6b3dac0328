import { AnswerPanel } from "../ui/answer-panel.js";
import { CERTIFICATE, certify } from "../ui/exports.js";
import { notes, remark, verdict } from "../ui/prose.js";
import { Source } from "../ui/source.js";
import { sentence } from "../ui/words.js";
import { beforeLoss, questionChanged } from "../work/events.js";
import { RECIPES } from "./examples.js";
import { openInbox } from "./inbox.js";

/** @import { Ask, Reply } from "../server/ask.js" */
/** @import { View } from "../ui/view.js" */
/** @import { Draft } from "../work/draft.js" */
/** @import { Recipe } from "./examples.js" */

/** @typedef {{ valid: boolean, statement: string, reason: string, complete: boolean }} Checked */

const LONGEST_LAID_OUT = 100_000;

/** @type {View} */
export const checkView = {
  title: "Check",
  name: "check",
  question: "Does the proof hold?",
  introduction:
    "A certificate holds a problem, a claim and a proof. The checker shares no code with the " +
    "solvers, so you need not trust them.",
  examples: RECIPES.map(({ title, id }) => ({ title, example: id })),
  build: () => new CheckView(),
};

class CheckView {
  /**
   * While the certificate is that of an example.
   * @type {Recipe | undefined}
   */
  #recipe;
  #source = new Source({
    name: "certificate",
    label: "Certificate",
    rows: 18,
    wraps: true,
    invitation: "or drop or paste one here.",
  });

  panel = new AnswerPanel();
  input = this.#source.element;

  constructor() {
    this.input.addEventListener("input", () => (this.#recipe = undefined));
    // A certificate may be waiting, and the desk must be open before that can be undone.
    queueMicrotask(() => openInbox((certificate) => this.#receive(certificate)));
  }

  save() {
    return this.#recipe ? { example: this.#recipe.id } : this.#source.save();
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.#recipe = RECIPES.find(({ id }) => id === draft.example);
    this.#source.restore(this.#recipe ? {} : draft);
  }

  update() {
    this.#source.complaint.clear();
    this.panel.show(
      (ask) => this.#answer(ask),
      (refusal) => this.#source.complain(refusal),
    );
  }

  /** @param {string} certificate */
  #receive(certificate) {
    if (!this.#recipe) beforeLoss(this.input, "the new certificate");
    this.#source.lend(CERTIFICATE, inParagraphs(certificate));
    questionChanged(this.input);
  }

  /** @param {Ask} ask */
  async #answer(ask) {
    if (this.#recipe) {
      const { question, forge = (text) => text } = this.#recipe;
      this.#source.write(inParagraphs(forge(await certify(question, ask))));
    }
    if (this.#source.isEmpty) return verdict("plain", "Nothing to check", "Give it a certificate.");
    const { name, files } = await this.#source.upload();
    return checkAnswer(await ask({ command: "check", request: { file: name }, files }));
  }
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
