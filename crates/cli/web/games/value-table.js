// Draws the answer of `game values`: a sequence, or a grid.

import { html } from "../ui/dom.js";
import { download } from "../ui/exports.js";
import { legend, remark, section, verdict } from "../ui/prose.js";
import { counted, grouped, listed } from "../ui/words.js";
import { gridChart } from "./grid-chart.js";
import { sequenceChart } from "./sequence-chart.js";

/** @import { Question, Reply } from "../server/ask.js" */
/** @import { Exact } from "../server/json.js" */
/** @import { Export } from "../ui/exports.js" */
/** @import { Periodicity } from "./sequence-chart.js" */

/**
 * @typedef {object} ValueTable
 * @property {Exact} from
 * @property {(Exact | null)[]} [values]
 * @property {(Exact | null)[][]} [grid]
 * @property {string[] | string[][]} [outcomes] Only where play can go round in circles.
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

/** @param {ValueTable} table */
export function valueTable(table) {
  const size = (table.grid ?? table.values ?? []).length;
  if (size === 0) return [verdict("open", "No values yet", "The work was cut short.")];
  const parts = table.grid ? drawGrid(table, table.grid) : drawSequence(table, table.values ?? []);
  return [...parts, !table.complete && remark("The work was cut short, so only a part is shown.")];
}

/**
 * @param {Question} question
 * @returns {Export}
 */
export function valuesExport(question) {
  return {
    label: "Download values",
    run: async (ask) => {
      /** @type {Reply<ValueTable>} */
      const { answer, formats } = await ask({ ...question, formats: ["csv"] });
      download(answer.complete ? "values.csv" : "values-cut-short.csv", formats.csv);
    },
  };
}

/**
 * @param {ValueTable} table
 * @param {(Exact | null)[]} values
 */
function drawSequence(table, values) {
  const { period, preperiod, observed, variables } = table;
  const proved = period !== null && preperiod !== null ? { period, preperiod } : null;
  const [first, largest] = [BigInt(table.from), table.largest ?? 0];
  const outcomes = table.outcomes?.flat() ?? values.map(outcomeOf);
  const heaps = (/** @type {string} */ kind) =>
    outcomes.flatMap((outcome, index) => (outcome === kind ? [String(first + BigInt(index))] : []));
  const periodicity = proved ?? observed;
  return [
    periodVerdict(proved, observed, variables[0]),
    html(
      "figure",
      {},
      sequenceChart({ first, values, largest, variable: variables[0], periodicity }),
      legend([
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
 * @param {Periodicity | null} observed
 * @param {string} variable
 */
function periodVerdict(proved, observed, variable) {
  const { period, preperiod } = proved ?? observed ?? {};
  if (period === undefined || preperiod === undefined) {
    return verdict("plain", "No period so far", "These values prove none. There may yet be one.");
  }
  const [length, start] = [grouped(period), `From ${variable} ${grouped(preperiod)} on`];
  return proved
    ? verdict(
        "good",
        `The period is ${length}`,
        `${start}, the values repeat for ever. It is proved.`,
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
      remark("Where there is room, a square shows its Grundy value."),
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
