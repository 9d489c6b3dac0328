import { AnswerPanel } from "../ui/answer-panel.js";
import { Complaint } from "../ui/complaint.js";
import { button, html, refill } from "../ui/dom.js";
import { CERTIFICATE } from "../ui/exports.js";
import { CheckField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { exampleButtons, view } from "../ui/layout.js";
import { remark } from "../ui/prose.js";
import { PLOT, gadgetAnswer } from "./answer.js";
import { RelationEditor } from "./relation-editor.js";

/** @import { Ask, Reply } from "../server/ask.js" */
/** @import { Classified, Found } from "./answer.js" */

const EXAMPLES = [
  { title: "CH from ONE", target: "CH", using: ["ONE"] },
  { title: "ONE from CH", target: "ONE", using: ["CH"] },
  { title: "An AND gate", target: "AND(x,y,z) = z == (x & y)", using: ["ONE"] },
  { title: "A longer parity", target: "EVEN4", using: ["EVEN3"] },
  { title: "Three from twos", target: "OR3", using: ["OR2", "NEQ"] },
];

export function gadgetsView() {
  const gadgets = new GadgetsView();
  gadgets.open(EXAMPLES[0]);
  return view({
    name: "gadgets",
    question: "Can one constraint be built from others?",
    introduction:
      "A relation allows some rows of zeros and ones. Get a network of the allowed relations " +
      "that behaves as the target does, or a proof that none can.",
    examples: exampleButtons(EXAMPLES, (example) => gadgets.open(example)),
    input: gadgets.input,
    answer: gadgets.panel.element,
  });
}

class GadgetsView {
  /**
   * The target, and then the allowed relations.
   * @type {RelationEditor[]}
   */
  #editors = [];
  #shelf = html("div", { class: "relations" });
  #complaint = new Complaint();
  #remover = button("Remove the last", () => {
    if (this.#editors.length > 2) this.#arrange(this.#texts().slice(0, -1));
  });
  #freedoms = new Form([
    new CheckField({ name: "constants", label: "Allow 0 and 1" }),
    new CheckField({ name: "negation", label: "Allow negated variables" }),
    new CheckField({ name: "equality", label: "Allow x = y" }),
  ]);
  #smallest = new CheckField({ name: "smallest", label: "Prove the fewest constraints" });

  panel = new AnswerPanel();
  input = [
    this.#shelf,
    this.#complaint.element,
    remark("Click a row to allow or forbid it. Or type a name (2in4), rows (01,10) or a formula."),
    html(
      "div",
      { class: "buttons" },
      button("Allow another relation", () => this.#arrange([...this.#texts(), "NEQ"])),
      this.#remover,
    ),
    html(
      "div",
      { class: "checks" },
      [...this.#freedoms.fields, this.#smallest].map((field) => field.element),
    ),
  ];

  constructor() {
    new Form([...this.#freedoms.fields, this.#smallest]).onChange(() => this.#update());
  }

  /** @param {(typeof EXAMPLES)[number]} example */
  open({ target, using }) {
    this.#freedoms.fill({});
    this.#arrange([target, ...using]);
  }

  #texts() {
    return this.#editors.map((editor) => editor.field.text);
  }

  /** @param {string[]} texts */
  #arrange(texts) {
    const onChange = () => this.#update();
    this.#editors = texts.map((text, index) => {
      const [label, editedName] = index === 0 ? ["Target", "T"] : [`Allowed ${index}`, `R${index}`];
      return new RelationEditor({ label, text, editedName, onChange });
    });
    refill(this.#shelf, ...this.#editors.map((editor) => editor.element));
    this.#remover.ariaDisabled = String(texts.length <= 2);
    this.#update();
  }

  #update() {
    const relations = new Form(this.#editors.map((editor) => editor.field));
    relations.clearComplaints();
    this.#complaint.clear();
    this.panel.show(
      (ask) => this.#answer(ask),
      (refusal) => {
        const field = relations.culprit(refusal);
        if (field) field.complain(refusal);
        else this.#complaint.show(refusal.message);
      },
    );
  }

  /** @param {Ask} ask */
  async #answer(ask) {
    for (const editor of this.#editors) await editor.tabulate(ask);
    const [[target, ...using], freedoms] = [this.#texts(), this.#freedoms.flags()];
    /** @type {Reply<Classified>} */
    const language = await ask({
      command: "gadget classify",
      request: { relations: using, ...freedoms },
    });
    const request = { target, using, ...freedoms, smallest: this.#smallest.read() };
    /** @type {Reply<Found>} */
    const reply = await ask({
      command: "gadget find",
      // A search that was stopped could not be repeated for its certificate.
      request: { ...request, plot: PLOT, certificate: CERTIFICATE },
      formats: ["text"],
      outputs: [PLOT, CERTIFICATE],
    });
    return gadgetAnswer(reply, language.answer);
  }
}
