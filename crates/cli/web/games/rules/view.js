import { AnswerPanel } from "../../ui/answer-panel.js";
import { html } from "../../ui/dom.js";
import { exportButtons } from "../../ui/exports.js";
import { NumberField, TextField } from "../../ui/fields.js";
import { Form } from "../../ui/form.js";
import { exampleButtons, fieldRow, folded, view } from "../../ui/layout.js";
import { notes } from "../../ui/prose.js";
import { Source } from "../../ui/source.js";
import { WIDEST_GRID } from "../grid-chart.js";
import { gameTabs } from "../tabs.js";
import { valueTable, valuesExport } from "../value-table.js";
import { EXAMPLES } from "./examples.js";

/** @import { Ask, Reply } from "../../server/ask.js" */
/** @import { ValueTable } from "../value-table.js" */

const NOTATION = [
  ["heap(n) -> heap(n - 1)", "A move. One that would make a number negative is no move."],
  ["for k in 1..n", "One move for each number in a range, or in a set such as {1, 3, 4}."],
  ["if n % 2 == 0 and n > 4", "Only where the condition holds."],
  ["heap(a) + heap(n - a)", "The move leaves two independent parts; end leaves none."],
  ["min max gcd xor pow isqrt is_prime", "Functions, beside + - * / % and comparisons."],
];

export function rulesView() {
  const source = new Source({
    name: "game.rules",
    label: "Rules",
    rows: 9,
    invitation: "or drop a rule file here.",
    editsFiles: true,
  });
  const to = new NumberField({ name: "to", label: "Up to", most: WIDEST_GRID });
  const term = new TextField({ name: "term", label: "Term", placeholder: "such as pair(a, 5)" });
  const form = new Form([source, to, term]);
  const panel = new AnswerPanel();

  /** @param {Ask} ask */
  async function answer(ask) {
    const files = source.asFiles();
    const request = { game: source.name, ...form.flags() };
    const question = { command: "game values", request, files };
    /** @type {Reply<ValueTable>} */
    const reply = await ask(question);
    const exports = exportButtons([valuesExport(question)]);
    return [...valueTable(reply.answer), exports, notes(reply.notes)];
  }

  function update() {
    form.clearComplaints();
    panel.show(answer, (refusal) => (form.culprit(refusal) ?? source).complain(refusal));
  }

  /** @param {(typeof EXAMPLES)[number]} example */
  function open({ rules, to }) {
    form.fill({ [source.name]: rules, to });
    update();
  }

  form.onChange(update);
  open(EXAMPLES[0]);
  const notation = NOTATION.map(([sample, meaning]) => [
    html("dt", {}, html("code", {}, sample)),
    html("dd", {}, meaning),
  ]);
  return view({
    name: "rules",
    question: "Who wins your own game?",
    introduction: "Write a line for each kind of move. The lost positions follow as you type.",
    navigation: gameTabs("Rules"),
    examples: exampleButtons(EXAMPLES, open),
    input: [
      source.element,
      fieldRow([to, term]),
      folded("How to write rules", html("dl", { class: "rulebook" }, notation)),
    ],
    answer: panel.element,
  });
}
