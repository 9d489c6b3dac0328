import { Refusal } from "../server/refusal.js";
import { AnswerPanel } from "../ui/answer-panel.js";
import { Complaint } from "../ui/complaint.js";
import { button, html, refill, remover } from "../ui/dom.js";
import { CERTIFICATE } from "../ui/exports.js";
import { CheckField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { remark } from "../ui/prose.js";
import { beforeLoss, questionChanged } from "../work/events.js";
import { PLOT, gadgetAnswer } from "./answer.js";
import { RelationEditor } from "./relation-editor.js";

/** @import { Ask, Reply } from "../server/ask.js" */
/** @import { View } from "../ui/view.js" */
/** @import { Draft } from "../work/draft.js" */
/** @import { Classified, Found } from "./answer.js" */

/** @type {View} */
export const gadgetsView = {
  title: "Build",
  name: "gadgets",
  question: "Can one constraint be built from others?",
  introduction:
    "A relation allows some rows of zeros and ones. Get a network of the allowed relations " +
    "that behaves as the target does, or a proof that none can.",
  // The allowed relations have a line each.
  examples: [
    { title: "CH from ONE", target: "CH", using: "ONE" },
    { title: "ONE from CH", target: "ONE", using: "CH" },
    { title: "An AND gate", target: "AND(x,y,z) = z == (x & y)", using: "ONE" },
    { title: "A longer parity", target: "EVEN4", using: "EVEN3" },
    { title: "Three from twos", target: "OR3", using: "OR2\nNEQ" },
  ],
  build: () => new GadgetsView(),
};

class GadgetsView {
  /**
   * The target, and then the allowed relations.
   * @type {RelationEditor[]}
   */
  #editors = [];
  #shelf = html("div", { class: "relations" });
  #complaint = new Complaint();
  #remover = remover("Remove the last", () => this.#removeLast());
  #freedoms = new Form([
    new CheckField({ name: "constants", label: "Allow 0 and 1" }),
    new CheckField({ name: "negation", label: "Allow negated variables" }),
    new CheckField({ name: "equality", label: "Allow x = y" }),
  ]);
  #options = new Form([
    ...this.#freedoms.fields,
    new CheckField({ name: "smallest", label: "Prove the fewest constraints" }),
  ]);

  panel = new AnswerPanel();
  input = [
    this.#shelf,
    this.#complaint.element,
    remark("Click a row to allow or forbid it. Or type a name (2in4), rows (01,10) or a formula."),
    html(
      "div",
      { class: "buttons" },
      button("Allow another relation", () => this.#rearrange([...this.#texts(), "NEQ"])),
      this.#remover,
    ),
    html("div", { class: "checks" }, ...this.#options.fields.map((field) => field.element)),
  ];

  save() {
    const [target, ...using] = this.#texts();
    return { target, using: using.join("\n"), ...this.#options.save() };
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.#options.restore(draft);
    this.#arrange([draft.target ?? "", ...(draft.using ?? "").split("\n")]);
  }

  update() {
    for (const { field } of this.#editors) field.complaint.clear();
    this.#complaint.clear();
    this.panel.show(
      (ask) => this.#answer(ask),
      ({ field, message }) => {
        const isShown = this.#editors.some((editor) => editor.field.setting === field);
        if (!isShown) this.#complaint.show(message);
      },
    );
  }

  #texts() {
    return this.#editors.map((editor) => editor.field.text);
  }

  #removeLast() {
    if (this.#editors.length <= 2) return;
    beforeLoss(this.#shelf, "the removal");
    this.#rearrange(this.#texts().slice(0, -1));
  }

  /** @param {string[]} texts */
  #rearrange(texts) {
    this.#arrange(texts);
    questionChanged(this.#shelf);
  }

  /** @param {string[]} texts */
  #arrange(texts) {
    this.#editors = texts.map((text, index) => {
      const [label, editedName] = index === 0 ? ["Target", "T"] : [`Allowed ${index}`, `R${index}`];
      return new RelationEditor({ label, text, editedName });
    });
    refill(this.#shelf, ...this.#editors.map((editor) => editor.element));
    this.#remover.ariaDisabled = String(texts.length <= 2);
  }

  /** @param {Ask} ask */
  async #answer(ask) {
    // Each is drawn or complained about, whatever is wrong with another.
    const faults = [];
    for (const editor of this.#editors) faults.push(await editor.tabulate(ask));
    const fault = faults.find((each) => each instanceof Refusal);
    if (fault) throw fault;
    const [target, ...using] = this.#texts();
    /** @type {Reply<Classified>} */
    const language = await ask({
      command: "gadget classify",
      request: { relations: using, ...this.#freedoms.flags() },
    });
    /** @type {Reply<Found>} */
    const reply = await ask({
      command: "gadget find",
      // A search that was stopped could not be repeated for its certificate.
      request: { target, using, ...this.#options.flags(), plot: PLOT, certificate: CERTIFICATE },
      formats: ["text"],
      outputs: [PLOT, CERTIFICATE],
    });
    return gadgetAnswer(reply, language.answer);
  }
}
