import { Refusal } from "../../server/refusal.js";
import { AnswerPanel } from "../../ui/answer-panel.js";
import { certificateExports, certify, exportButtons } from "../../ui/exports.js";
import { CheckField, NumberField, TextField } from "../../ui/fields.js";
import { Form } from "../../ui/form.js";
import { exampleButtons, fieldRow, view } from "../../ui/layout.js";
import { notes, remark } from "../../ui/prose.js";
import { grouped } from "../../ui/words.js";
import { WIDEST_GRID } from "../grid-chart.js";
import { gameTabs } from "../tabs.js";
import { valueTable, valuesExport } from "../value-table.js";

/** @import { Ask, Reply } from "../../server/ask.js" */
/** @import { Exact } from "../../server/json.js" */
/** @import { ValueTable } from "../value-table.js" */

/** @typedef {{ period: Exact | null, preperiod: Exact | null, computed_to: Exact }} FoundPeriod */

const MOST_VALUES = 100_000n;

const EXAMPLES = [
  { title: "Dawson’s chess", game: "0.137", to: "200" },
  { title: "Kayles", game: "kayles", to: "150" },
  { title: "Take 2, 5 or 7", game: "subtract:2,5,7", to: "80" },
  { title: "Grundy’s game", game: "grundy", to: "5000" },
  { title: "A long period", game: "0.16", to: "3000", search: "on" },
  { title: "Wythoff", game: "wythoff", to: "40" },
];

export function valuesView() {
  const game = new TextField({
    name: "game",
    label: "Game",
    isFlag: false,
    hint: "An octal code such as 0.137, a set such as subtract:1,3,4, or a name such as kayles.",
  });
  const from = new NumberField({ name: "from", label: "First heap", placeholder: "0" });
  const to = new NumberField({ name: "to", label: "Last heap" });
  const search = new CheckField({
    name: "search",
    label: "Search on until a period is proved",
    isFlag: false,
  });
  const form = new Form([game, from, to, search]);
  const panel = new AnswerPanel();

  /** @param {Ask} ask */
  async function answer(ask) {
    const span = (to.read() ?? 0n) - (from.read() ?? 0n);
    const most = span > WIDEST_GRID && (await hasGrid(game.text, ask)) ? WIDEST_GRID : MOST_VALUES;
    if (span > most) {
      const message = `the page draws up to ${grouped(most)} heaps; the command has no limit`;
      throw new Refusal(message, { field: to.name });
    }
    const values = { command: "game values", request: { game: game.text, ...form.flags() } };
    const period = { command: "game period", request: { game: game.text } };
    /** @type {Reply<ValueTable>} */
    const { answer: table, notes: remarks } = await ask(values);
    const searches = search.read() && table.period === null && table.complete && !table.grid;
    /** @type {Reply<FoundPeriod> | undefined} */
    const found = searches ? await ask(period) : undefined;
    const { period: length, preperiod } = found?.answer ?? table;
    const proof = certificateExports((ask) => certify(period, ask, { period: length, preperiod }));
    return [
      ...valueTable({ ...table, period: length, preperiod }),
      found && remark(`The search went as far as heap ${grouped(found.answer.computed_to)}.`),
      exportButtons([valuesExport(values), ...(length === null ? [] : proof)]),
      notes(remarks),
    ];
  }

  function update() {
    form.clearComplaints();
    panel.show(answer, (refusal) => (form.culprit(refusal) ?? game).complain(refusal));
  }

  /** @param {Record<string, string | undefined>} example */
  function open(example) {
    form.fill(example);
    update();
  }

  form.onChange(update);
  open(EXAMPLES[0]);
  return view({
    name: "values",
    question: "Do the values repeat?",
    introduction:
      "Each heap has a Grundy value: the size of the Nim heap that it plays like. Once the " +
      "values repeat, every heap is solved, however large.",
    navigation: gameTabs("Values"),
    examples: exampleButtons(EXAMPLES, open),
    input: [game.element, fieldRow([from, to]), search.element],
    answer: panel.element,
  });
}

/**
 * @param {string} game
 * @param {Ask} ask
 */
async function hasGrid(game, ask) {
  /** @type {Reply<ValueTable>} */
  const { answer } = await ask({ command: "game values", request: { game, to: 1 } });
  return answer.grid !== undefined;
}
