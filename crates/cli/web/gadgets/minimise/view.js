import { Refusal } from "../../server/refusal.js";
import { AnswerPanel } from "../../ui/answer-panel.js";
import { CERTIFICATE } from "../../ui/exports.js";
import { ChoiceField, ListField } from "../../ui/fields.js";
import { Form } from "../../ui/form.js";
import { fieldRow, folded, glossary } from "../../ui/layout.js";
import { Source } from "../../ui/source.js";
import { Leftovers } from "../../work/leftovers.js";
import { MAP, minimisedAnswer } from "./answer.js";

/** @import { Ask, Reply } from "../../server/ask.js" */
/** @import { View } from "../../ui/view.js" */
/** @import { Draft } from "../../work/draft.js" */
/** @import { Minimised } from "./answer.js" */

const EXAMPLES = [
  { title: "With don’t-cares", function: "F(a,b,c,d) = m(4,8,10,11,12,15) + d(9,14)" },
  {
    title: "A truth table",
    function: `rain cold wind | coat
0 0 0 | 0
0 0 1 | 0
0 1 0 | x
0 1 1 | 1
1 0 0 | 1
1 0 1 | 1
1 1 0 | 1
1 1 1 | x
`,
  },
  { title: "A full adder", function: "sum = a ^ b ^ c\ncarry = a + b + c >= 2\n" },
  { title: "Maxterms", function: "F(a,b,c) = M(0,1,4)", form: "cnf" },
  { title: "Six inputs", function: "F(a,b,c,d,e,f) = a + b + c > d + e + f", form: "cnf" },
];

const NOTATION = [
  ["F(a,b,c) = m(1,3-5) + d(7)", "The rows that are 1, and those that do not matter."],
  ["F(a,b,c) = M(0,2) * d(7)", "The rows that are 0. The first variable is the highest bit."],
  ["F = table 01x0", "The value on each row, with x where it does not matter."],
  ["1 0 1 | x", "A truth table, with a row on each line."],
  ["s = a ^ b", "A formula. Several outputs have a line each, and share their terms."],
];

/** @type {View} */
export const minimiseView = {
  title: "Minimise",
  name: "minimise",
  question: "How briefly can it be written?",
  introduction:
    "Get a Boolean function in the fewest terms or clauses, with a proof that no fewer will do.",
  examples: EXAMPLES,
  build: () => new MinimiseView(),
};

class MinimiseView {
  #source = new Source({
    name: "function",
    label: "Function",
    rows: 9,
    wraps: true,
    invitation: "or drop a truth table or a PLA file.",
    editsFiles: true,
  });
  #shape = new ChoiceField({
    name: "form",
    label: "Write it as",
    isFlag: false,
    choices: [
      ["", "a sum of products"],
      ["cnf", "a product of sums"],
    ],
  });
  #outputs = new ListField({ name: "outputs", label: "Output columns", placeholder: "the last" });
  #form = new Form([this.#source, this.#shape, this.#outputs]);
  #leftovers = new Leftovers(this.#source, EXAMPLES, { particular: [this.#outputs] });

  panel = new AnswerPanel();
  input = [
    this.#source.element,
    this.#leftovers.element,
    fieldRow([this.#shape, this.#outputs]),
    folded("How to write a function", glossary(NOTATION)),
  ];

  save() {
    return this.#form.save();
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.#form.restore(draft);
    this.#leftovers.dismiss();
  }

  update() {
    this.#form.clearComplaints();
    this.panel.show(
      (ask) => this.#answer(ask),
      (refusal) => (this.#form.culprit(refusal) ?? this.#source).complain(refusal),
    );
  }

  /** @param {Ask} ask */
  async #answer(ask) {
    const { name, files } = await this.#source.upload();
    const dnf = this.#shape.text !== "cnf";
    /** @type {(plot?: string) => Promise<Reply<Minimised>>} */
    const minimise = (plot) =>
      ask({
        command: "gadget encode",
        // A search that was stopped could not be repeated for its certificate.
        request: { relation: name, dnf, ...this.#form.flags(), plot, certificate: CERTIFICATE },
        files,
        formats: ["expression", "pla", "latex"],
        outputs: [MAP, CERTIFICATE],
      });
    // A function that is too wide for a map is refused before any search.
    const reply = await minimise(MAP).catch((error) => {
      if (error instanceof Refusal && error.field === "plot") return minimise();
      throw error;
    });
    return minimisedAnswer(reply);
  }
}
