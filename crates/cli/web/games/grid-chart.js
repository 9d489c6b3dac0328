// The positions of a game with two numbers, with the lost ones picked out.

import { DIGIT_WIDTH, chart, label, ticks } from "../ui/chart.js";
import { svg } from "../ui/dom.js";
import { grouped } from "../ui/words.js";

/** @import { Exact } from "../server/json.js" */

/** Beyond this, a position gets less than a pixel. */
export const WIDEST_GRID = 500n;

const TOP = 38;
const WIDEST = 600;
const LARGEST_CELL = 36;
/** Smaller cells go without a gap between them. */
const SMALLEST_SPACED_CELL = 6;

/**
 * @param {object} grid
 * @param {bigint} grid.first The number of the first row, and of the first column.
 * @param {(Exact | null)[][]} grid.values
 * @param {string[][]} grid.outcomes
 * @param {Exact} grid.largest
 * @param {string[]} grid.variables
 */
export function gridChart({ first, values, outcomes, largest, variables: [down, across] }) {
  const [rows, columns] = [values.length, values[0].length];
  return chart(`Lost positions, with ${down} downwards and ${across} across`, (width) => {
    const room = grouped(first + BigInt(Math.max(rows, columns))).length * DIGIT_WIDTH;
    const left = room + 24;
    const pitch = Math.min((Math.min(width, WIDEST) - left) / columns, LARGEST_CELL);
    const side = pitch >= SMALLEST_SPACED_CELL ? pitch - 1 : pitch;
    const middle = (/** @type {bigint | number} */ index) => (Number(index) + 0.5) * pitch;

    const squares = ["win", "loss", "draw"].map((kind) => {
      const square = (/** @type {number} */ row, /** @type {number} */ column) =>
        `M${left + column * pitch} ${TOP + row * pitch}h${side}v${side}h${-side}z`;
      const steps = outcomes.flatMap((line, row) =>
        line.map((outcome, column) => (outcome === kind ? square(row, column) : "")),
      );
      return svg("path", { class: kind, d: steps.join("") });
    });
    const fitsNumbers = pitch >= String(largest).length * DIGIT_WIDTH + 7;
    const numbers = (fitsNumbers ? values : []).flatMap((line, row) =>
      line.map((value, column) => {
        const text = label(String(value ?? ""), left + middle(column), TOP + middle(row));
        text.classList.add(`on-${outcomes[row][column]}`);
        return text;
      }),
    );
    const marks = (/** @type {number} */ count) =>
      ticks(first, first + BigInt(count - 1), (count * pitch) / (room + 20));
    const axes = [
      ...marks(rows).map((n) => label(grouped(n), left - 6, TOP + middle(n - first), "end")),
      ...marks(columns).map((n) => label(grouped(n), left + middle(n - first), TOP - 10)),
      label(across, left + (columns * pitch) / 2, 7),
      svg("g", { transform: "rotate(-90)" }, label(down, -TOP - (rows * pitch) / 2, 7)),
    ];
    return { height: TOP + rows * pitch, shapes: [squares, numbers, axes] };
  });
}
