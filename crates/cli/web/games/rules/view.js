import { AnswerPanel } from "../../ui/answer-panel.js";
import { button } from "../../ui/dom.js";
import { download, exportButtons } from "../../ui/exports.js";
import { NumberField, TextField } from "../../ui/fields.js";
import { Form } from "../../ui/form.js";
import { fieldRow, folded, glossary } from "../../ui/layout.js";
import { notes } from "../../ui/prose.js";
import { Source } from "../../ui/source.js";
import { WIDEST_GRID } from "../grid-chart.js";
import { guessedFormula } from "../guess.js";
import { misereField, valueTable, valuesExports } from "../value-table.js";
import { EXAMPLES } from "./examples.js";

/** @import { Ask, Reply } from "../../server/ask.js" */
/** @import { View } from "../../ui/view.js" */
/** @import { Draft } from "../../work/draft.js" */
/** @import { ValueTable } from "../value-table.js" */

/** A rule file is known by its extension. */
const FILE_NAME = "game.rules";

const NOTATION = [
  ["heap(n) -> heap(n - 1)", "A move. One that would make a number negative is no move."],
  ["for k in 1..n", "One move for each number in a range, or in a set such as {1, 3, 4}."],
  ["if n % 2 == 0 and n > 4", "Only where the condition holds."],
  ["heap(a) + heap(n - a)", "The move leaves two independent parts; end leaves none."],
  ["min max gcd xor pow isqrt is_prime", "Functions, beside + - * / % and comparisons."],
];

/** @type {View} */
export const rulesView = {
  title: "Rules",
  name: "rules",
  question: "Who wins your own game?",
  introduction: "Write a line for each kind of move. The lost positions follow as you type.",
  examples: EXAMPLES,
  build: () => new RulesView(),
};

class RulesView {
  #source = new Source({
    name: "rules",
    label: "Rules",
    rows: 9,
    invitation: "or drop a rule file here.",
    editsFiles: true,
  });
  #to = new NumberField({ name: "to", label: "Up to", most: WIDEST_GRID });
  #term = new TextField({ name: "term", label: "Term", placeholder: "such as pair(a, 5)" });
  #misere = misereField();
  #form = new Form([this.#source, this.#to, this.#term, this.#misere]);
  /** It is by the input, since rules that have no answer yet are worth keeping too. */
  #saver = button("Download rules", () => download(FILE_NAME, this.#source.typedText));

  panel = new AnswerPanel();
  input = [
    this.#source.element,
    fieldRow([this.#to, this.#term]),
    this.#misere.element,
    folded("How to write rules", glossary(NOTATION)),
  ];

  constructor() {
    this.#source.invitation.append(this.#saver);
  }

  save() {
    return this.#form.save();
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.#form.restore(draft);
  }

  update() {
    this.#form.clearComplaints();
    this.#saver.hidden = this.#source.text === "";
    this.panel.show(
      (ask) => this.#answer(ask),
      (refusal) => (this.#form.culprit(refusal) ?? this.#source).complain(refusal),
    );
  }

  /** @param {Ask} ask */
  async #answer(ask) {
    const request = { game: FILE_NAME, ...this.#form.flags() };
    const { files } = await this.#source.upload({ as: FILE_NAME });
    const question = { command: "game values", request, files };
    /** @type {Reply<ValueTable>} */
    const { answer, notes: remarks } = await ask(question);
    return [
      ...valueTable(answer),
      !answer.misere && guessedFormula(this.panel, question),
      exportButtons(valuesExports(question)),
      notes(remarks),
    ];
  }
}
