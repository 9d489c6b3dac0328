import { Refusal, isAboutInput } from "../../server/refusal.js";
import { AnswerPanel } from "../../ui/answer-panel.js";
import { html } from "../../ui/dom.js";
import { certificateExports, certify, exportButtons } from "../../ui/exports.js";
import { CheckField, NumberField, TextField } from "../../ui/fields.js";
import { Form } from "../../ui/form.js";
import { fieldRow } from "../../ui/layout.js";
import { notes, remark } from "../../ui/prose.js";
import { grouped } from "../../ui/words.js";
import { WIDEST_GRID } from "../grid-chart.js";
import { guessedFormula } from "../guess.js";
import { misereField, valueTable, valuesExports } from "../value-table.js";

/** @import { Ask, Question, Reply } from "../../server/ask.js" */
/** @import { Exact } from "../../server/json.js" */
/** @import { View } from "../../ui/view.js" */
/** @import { Draft } from "../../work/draft.js" */
/** @import { ValueTable } from "../value-table.js" */

/** @typedef {{ period: Exact | null, preperiod: Exact | null, computed_to: Exact }} FoundPeriod */

const MOST_VALUES = 100_000n;

/** @type {View} */
export const valuesView = {
  title: "Values",
  name: "values",
  question: "Do the values repeat?",
  introduction:
    "Each heap has a Grundy value: the size of the Nim heap that it plays like. Once the " +
    "values repeat, every heap is solved, however large.",
  examples: [
    { title: "Dawson’s chess", game: "0.137", to: "200" },
    { title: "Kayles", game: "kayles", to: "150" },
    { title: "Take 2, 5 or 7", game: "subtract:2,5,7", to: "80" },
    { title: "Grundy’s game", game: "grundy", to: "5000" },
    { title: "A long period", game: "0.16", to: "3000", search: "on" },
    { title: "Wythoff", game: "wythoff", to: "40" },
    { title: "Misère Kayles", game: "kayles", to: "40", misere: "on" },
  ],
  build: () => new ValuesView(),
};

class ValuesView {
  #game = new TextField({
    name: "game",
    label: "Game",
    isFlag: false,
    hint: "An octal code such as 0.137, a set such as subtract:1,3,4, or a name such as kayles.",
  });
  #from = new NumberField({ name: "from", label: "First heap", placeholder: "0" });
  #to = new NumberField({ name: "to", label: "Last heap" });
  #misere = misereField();
  #search = new CheckField({
    name: "search",
    label: "Search on until a period is proved",
    isFlag: false,
  });
  #form = new Form([this.#game, this.#from, this.#to, this.#misere, this.#search]);

  panel = new AnswerPanel();
  input = [
    this.#game.element,
    fieldRow([this.#from, this.#to]),
    html("div", { class: "checks" }, this.#misere.element, this.#search.element),
  ];

  save() {
    return this.#form.save();
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.#form.restore(draft);
  }

  update() {
    this.#form.clearComplaints();
    // The search is one for a period of Grundy values.
    this.#search.element.hidden = this.#misere.read();
    this.panel.show(
      (ask) => this.#answer(ask),
      (refusal) => (this.#form.culprit(refusal) ?? this.#game).complain(refusal),
    );
  }

  /** @param {Ask} ask */
  async #answer(ask) {
    const game = this.#game.text;
    await this.#refuseTooMany(ask);
    const values = { command: "game values", request: { game, ...this.#form.flags() } };
    const period = { command: "game period", request: { game } };
    /** @type {Reply<ValueTable>} */
    const { answer: table, notes: remarks } = await ask(values);
    const isOpen = table.period === null && table.complete && !table.grid && !table.misere;
    const found = isOpen && this.#search.read() ? await this.#searchOn(period, ask) : undefined;
    const { period: length, preperiod } = found ?? table;
    const proof = certificateExports((ask) => certify(period, ask, { period: length, preperiod }));
    return [
      ...valueTable({ ...table, period: length, preperiod }),
      found && remark(`The search went as far as heap ${grouped(found.computed_to)}.`),
      !table.misere && guessedFormula(this.panel, values),
      exportButtons([...valuesExports(values), ...(length === null || table.misere ? [] : proof)]),
      notes(remarks),
    ];
  }

  /** @param {Ask} ask */
  async #refuseTooMany(ask) {
    const span = (this.#to.read() ?? 0n) - (this.#from.read() ?? 0n);
    if (span <= WIDEST_GRID) return;
    /** @type {Reply<ValueTable>} */
    const { answer } = await ask({
      command: "game values",
      request: { game: this.#game.text, to: 1 },
    });
    const most = answer.grid ? WIDEST_GRID : MOST_VALUES;
    const message = `the page draws up to ${grouped(most)} heaps; the command has no limit`;
    if (span > most) throw new Refusal(message, { field: this.#to.setting });
  }

  /**
   * The game has a table, so if it is refused here, it is the search that does not apply.
   * @param {Question} question
   * @param {Ask} ask
   */
  async #searchOn(question, ask) {
    try {
      /** @type {Reply<FoundPeriod>} */
      const { answer } = await ask(question);
      return answer;
    } catch (error) {
      if (isAboutInput(error)) error.field = "search";
      throw error;
    }
  }
}
