import { Refusal, isAboutInput } from "../server/refusal.js";
import { AnswerPanel } from "../ui/answer-panel.js";
import { button, html, refill } from "../ui/dom.js";
import { Form } from "../ui/form.js";
import { fieldRow, folded } from "../ui/layout.js";
import { questionChanged } from "../work/events.js";
import { Leftovers } from "../work/leftovers.js";
import { excerptOf, gapsAnswer } from "./answer.js";
import { EXAMPLES } from "./examples.js";
import { GapsFields } from "./fields.js";
import { Ranges } from "./ranges.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { View } from "../ui/view.js" */
/** @import { Draft } from "../work/draft.js" */
/** @import { Found } from "./answer.js" */

const MOST_COLUMNS = 40;

/** @type {View} */
export const gapsView = {
  title: "Gaps",
  name: "gaps",
  question: "Which ids are missing?",
  introduction: "Find the holes and repeats in numbers, codes or dates, in any order.",
  examples: EXAMPLES,
  build: () => new GapsView(),
};

class GapsView {
  #fields = new GapsFields();
  #ranges = new Ranges();
  #form = new Form([this.#fields.source, ...this.#fields.ofOneFile, ...this.#fields.ofManyFiles]);
  #leftovers = new Leftovers(this.#fields.source, EXAMPLES, {
    particular: [...this.#fields.ofOneFile, this.#ranges],
    general: this.#fields.ofManyFiles,
  });
  #headings = html("div", { class: "examples", role: "group", "aria-label": "Columns" });

  panel = new AnswerPanel();
  input = [
    this.#fields.source.element,
    this.#leftovers.element,
    this.#fields.column.element,
    fieldRow(this.#fields.range),
    folded(this.#ranges.title, this.#ranges.element),
    folded("Ids that were voided", this.#fields.allowed.element, this.#fields.mustBeAbsent.element),
    folded(
      "Dates, logs and other options",
      fieldRow([...this.#fields.format, ...this.#fields.selection]),
      fieldRow(this.#fields.leniency),
    ),
  ];

  constructor() {
    this.#fields.column.control.after(this.#headings);
  }

  save() {
    return { ...this.#form.save(), ...this.#ranges.save() };
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.#form.restore(draft);
    this.#ranges.restore(draft);
    this.#leftovers.dismiss();
  }

  update() {
    this.#form.clearComplaints();
    this.#ranges.complaint.clear();
    this.panel.show(
      (ask) => this.#answer(ask),
      (refusal) => this.#complain(refusal),
    );
  }

  /** @param {Ask} ask */
  async #answer(ask) {
    const question = await this.#question().catch((/** @type {Refusal} */ refusal) => {
      if (refusal.file !== undefined) this.#headings.replaceChildren();
      throw refusal;
    });
    try {
      /** @type {Reply<Found>} */
      const reply = await ask(excerptOf(question));
      this.#offerColumns(reply.answer);
      if (reply.answer.complete) this.#ranges.offer(reply.answer.series);
      return gapsAnswer(question, reply, this.panel);
    } catch (error) {
      if (isAboutInput(error)) this.#offerColumns(await headingsOnly(question, ask));
      throw error;
    }
  }

  /** @returns {Promise<Question>} */
  async #question() {
    const { source, allowed, mustBeAbsent } = this.#fields;
    const { from, to, ...flags } = this.#form.flags();
    const ids = await source.upload();
    const list = allowed.isEmpty ? undefined : await allowed.upload({ beside: ids.name });
    const request = {
      files: [ids.name],
      [mustBeAbsent.read() ? "voided" : "allow"]: list?.name,
      from: [from ?? [], this.#ranges.bounds("from")].flat(),
      to: [to ?? [], this.#ranges.bounds("to")].flat(),
      ...flags,
    };
    return { command: "gaps", request, files: { ...ids.files, ...list?.files } };
  }

  /** @param {Refusal} refusal */
  #complain(refusal) {
    const { field, message } = refusal;
    const culprit = this.#form.culprit(refusal) ?? this.#fields.source;
    const isOfRanges =
      (field === "from" || field === "to") && this.#ranges.bounds(field).length > 0;
    if (isOfRanges) this.#ranges.complaint.show(message);
    else culprit.complain(refusal);
  }

  /** @param {Pick<Found, "column" | "columns">} table */
  #offerColumns({ column: chosen, columns }) {
    const field = this.#fields.column;
    const choices = columns.slice(0, MOST_COLUMNS).map((heading, index) => {
      // A heading stands for the first column that has it, so a later one goes by its number.
      const isShared = columns.indexOf(heading) !== columns.lastIndexOf(heading);
      const number = String(index + 1);
      const name = columns.indexOf(heading) === index ? heading : number;
      const isChosen = heading === chosen && (!isShared || [name, number].includes(field.text));
      const choose = () => {
        field.write(name);
        questionChanged(field.control);
      };
      const state = { "aria-pressed": String(isChosen), "data-key": number };
      const hasName = name === heading || !columns.includes(number);
      return hasName && button(isShared ? `${heading} (column ${number})` : heading, choose, state);
    });
    refill(this.#headings, columns.length > 1 && choices);
  }
}

/**
 * A refusal lists no columns, and is just when one must be picked. A reading that cannot fail on
 * any row does list them.
 * @param {Question} question
 * @param {Ask} ask
 */
async function headingsOnly({ request: { files, sheet, delimiter, encoding }, ...rest }, ask) {
  const lenient = { column: "1", skip_bad: true, from: "1", to: "1", max_series: 0 };
  try {
    /** @type {Reply<Found>} */
    const reply = await ask({
      ...rest,
      request: { files, sheet, delimiter, encoding, ...lenient },
    });
    return { column: null, columns: reply.answer.columns };
  } catch (error) {
    if (error instanceof Refusal) return { column: null, columns: [] };
    throw error;
  }
}
