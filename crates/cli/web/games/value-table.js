// Draws the answer of `game values`: a sequence, or a grid.

import { Refusal } from "../server/refusal.js";
import { html } from "../ui/dom.js";
import { download } from "../ui/exports.js";
import { CheckField } from "../ui/fields.js";
import { legend, remark, section, verdict } from "../ui/prose.js";
import { counted, grouped, listed } from "../ui/words.js";
import { gridChart } from "./grid-chart.js";
import { sequenceChart } from "./sequence-chart.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { Exact } from "../server/json.js" */
/** @import { Export } from "../ui/exports.js" */
/** @import { Periodicity } from "./sequence-chart.js" */

/**
 * @typedef {object} ValueTable
 * @property {Exact} from
 * @property {(Exact | null)[]} [values]
 * @property {(Exact | null)[][]} [grid]
 * @property {string[] | string[][]} [outcomes] In misère play, or where play may never end.
 * @property {boolean} misere
 * @property {string[]} variables
 * @property {Exact | null} largest
 * @property {number} lost_count
 * @property {number} draw_count
 * @property {Exact | null} period
 * @property {Exact | null} preperiod
 * @property {Periodicity | null} observed
 * @property {boolean} complete
 */

const MOST_LISTED = 24;
const DRAWING = "values.svg";

/** In misère play there are no values, so these are drawn in their place, from the bottom up. */
const LEVELS = ["loss", "win", "draw"];
const LEVEL_NAMES = ["lost", "won", "drawn"];

export function misereField() {
  return new CheckField({ name: "misere", label: "Whoever cannot move wins" });
}

/** @param {ValueTable} table */
export function valueTable(table) {
  const size = (table.grid ?? table.values ?? []).length;
  if (size === 0) return [verdict("open", "No values yet", "The work was cut short.")];
  const parts = table.grid ? drawGrid(table, table.grid) : drawSequence(table, table.values ?? []);
  return [...parts, !table.complete && remark("The work was cut short, so only a part is shown.")];
}

/**
 * @param {Question} question
 * @returns {Export[]}
 */
export function valuesExports(question) {
  const values = async (/** @type {Ask} */ ask) => {
    /** @type {Reply<ValueTable>} */
    const { answer, formats } = await ask({ ...question, formats: ["csv"] });
    download(answer.complete ? "values.csv" : "values-cut-short.csv", formats.csv);
  };
  const drawing = async (/** @type {Ask} */ ask) => {
    const request = { ...question.request, plot: DRAWING };
    const { outputs } = await ask({ ...question, request, outputs: [DRAWING] });
    if (!(DRAWING in outputs)) throw new Refusal("the work ended before there was a drawing");
    download(DRAWING, outputs[DRAWING]);
  };
  return [
    { label: "Download values", run: values },
    { label: "Download drawing", run: drawing },
  ];
}

/**
 * @param {ValueTable} table
 * @param {(Exact | null)[]} values
 */
function drawSequence(table, values) {
  const { period, preperiod, observed, variables, misere } = table;
  const proved = period !== null && preperiod !== null ? { period, preperiod } : null;
  const [first, largest] = [BigInt(table.from), table.largest ?? 0];
  const outcomes = table.outcomes?.flat() ?? values.map(outcomeOf);
  const heaps = (/** @type {string} */ kind) =>
    outcomes.flatMap((outcome, index) => (outcome === kind ? [String(first + BigInt(index))] : []));
  const frame = { first, variable: variables[0], periodicity: proved ?? observed };
  const levels = outcomes.map((outcome) => LEVELS.indexOf(outcome));
  const points = misere
    ? { values: levels, largest: table.draw_count > 0 ? 2 : 1, levelNames: LEVEL_NAMES }
    : { values, largest };
  return [
    periodVerdict(proved, table),
    html(
      "figure",
      {},
      sequenceChart({ ...frame, ...points }),
      misere
        ? remark("Each heap is played alone, and is lost or won for the player to move.")
        : legend([
            ["lost", "value 0: the player to move loses"],
            ["dots", "any other value: the player to move wins"],
          ]),
    ),
    positions("Lost positions", heaps("loss")),
    positions("Drawn positions", heaps("draw")),
  ];
}

/**
 * @param {Periodicity | null} proved
 * @param {ValueTable} table
 */
function periodVerdict(proved, { observed, variables: [variable], misere }) {
  const entries = misere ? "outcomes" : "values";
  const { period, preperiod } = proved ?? observed ?? {};
  if (period === undefined || preperiod === undefined) {
    return verdict("plain", "No period so far", `These ${entries} prove none.`);
  }
  const [length, start] = [grouped(period), `From ${variable} ${grouped(preperiod)} on`];
  return proved
    ? verdict(
        "good",
        `The period is ${length}`,
        `${start}, the ${entries} repeat for ever. It is proved.`,
      )
    : verdict(
        "open",
        `The period may be ${length}`,
        `${start}, they repeat so far. It is not proved.`,
      );
}

/**
 * @param {ValueTable} table
 * @param {(Exact | null)[][]} values
 */
function drawGrid(table, values) {
  const { variables, lost_count: lost, draw_count: drawn } = table;
  const [first, largest] = [BigInt(table.from), table.largest ?? 0];
  const given = /** @type {string[][] | undefined} */ (table.outcomes);
  const outcomes = given ?? values.map((row) => row.map(outcomeOf));
  const pairs = (/** @type {string} */ kind) =>
    outcomes.flatMap((line, row) =>
      line.flatMap((outcome, column) =>
        outcome === kind ? [`(${first + BigInt(row)},${first + BigInt(column)})`] : [],
      ),
    );
  const all = counted(values.length * values[0].length, "position");
  return [
    verdict(
      "plain",
      `${grouped(lost)} of ${all} ${lost === 1 ? "is" : "are"} lost`,
      "Whoever must move from one loses to perfect play. To win, always move to one.",
    ),
    html(
      "figure",
      {},
      gridChart({ first, values, outcomes, largest, variables }),
      legend([["loss", "lost"], ["win", "won"], ...(drawn > 0 ? DRAWN : [])]),
      !table.misere && remark("Where there is room, a square shows its Grundy value."),
    ),
    positions("Lost positions", pairs("loss")),
    positions("Drawn positions", pairs("draw")),
  ];
}

/** @type {[string, string][]} */
const DRAWN = [["draw", "drawn: neither can force a win"]];

/** @param {Exact | null} value */
function outcomeOf(value) {
  return value === 0 ? "loss" : "win";
}

/**
 * @param {string} title
 * @param {string[]} names
 */
function positions(title, names) {
  return names.length > 0 && section(title, html("p", {}, listed(names, MOST_LISTED)));
}
