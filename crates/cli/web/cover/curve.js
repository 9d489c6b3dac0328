// The most that each budget covers, as a chart and a table.

import { DIGIT_WIDTH, chart, label, ticks } from "../ui/chart.js";
import { svg } from "../ui/dom.js";
import { exportButtons, readyFile } from "../ui/exports.js";
import { remark } from "../ui/prose.js";
import { table } from "../ui/table.js";
import { counted, evenDecimals, grouped } from "../ui/words.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { Exact } from "../server/json.js" */

/** @typedef {{ cost: Exact, members: number, covered_weight: Exact }} Step */
/** @typedef {{ curve?: Step[], curve_is_whole?: boolean, complete: boolean }} Curve */

const PLOT = "curve/plot.svg";

/** In pixels. The height is the room that the style sheet keeps for a chart. */
const HEIGHT = 300;
const TOP = 10;
const BOTTOM = 44;
/** The last step goes on for this share of the width. */
const RUN_OUT = 0.1;

/**
 * @param {Question} question
 * @param {Exact | null} cost That of the team that is shown.
 * @param {Ask} ask
 */
export async function drawCurve(question, cost, ask) {
  const request = { ...question.request, plot: PLOT, alternatives: 0 };
  /** @type {Reply<Curve>} */
  const { answer, outputs } = await ask({ ...question, request, outputs: [PLOT] });
  const steps = answer.curve ?? [];
  if (steps.length === 0) {
    return remark(answer.complete ? "No budget gives a team." : "The work was cut short.");
  }
  const written = evenDecimals(steps.map((step) => step.cost));
  const known = counted(steps.length, "step");
  return [
    stairs(steps, cost),
    ...table(steps, [
      { heading: "Budget", cell: (step) => grouped(written(step.cost)), isNumber: true },
      { heading: "Members", cell: (step) => grouped(step.members), isNumber: true },
      { heading: "Covers", cell: (step) => grouped(step.covered_weight), isNumber: true },
    ]),
    !answer.curve_is_whole && remark(`There may be more than these ${known}.`),
    PLOT in outputs && exportButtons([readyFile("Download curve", "curve.svg", outputs[PLOT])]),
  ];
}

/**
 * @param {Step[]} steps
 * @param {Exact | null} marked The cost of the step to pick out.
 */
function stairs(steps, marked) {
  const last = steps[steps.length - 1];
  const widest = (Number(last.cost) || 1) / (1 - RUN_OUT);
  const highest = Number(last.covered_weight) || 1;
  const roundOnes = (/** @type {number} */ end, /** @type {number} */ most) =>
    ticks(0n, BigInt(Math.floor(end)), most);
  return chart("The most that each budget covers", (width) => {
    const left = grouped(last.covered_weight).length * DIGIT_WIDTH + 10;
    const x = (/** @type {Exact | bigint} */ cost) =>
      left + (Number(cost) / widest) * (width - left);
    const y = (/** @type {Exact | bigint} */ weight) =>
      HEIGHT - BOTTOM - (Number(weight) / highest) * (HEIGHT - TOP - BOTTOM);
    const levels = roundOnes(highest, 7).flatMap((weight) => [
      svg("path", { class: "rule", d: `M${left} ${y(weight)}H${width}` }),
      label(grouped(weight), left - 8, y(weight), "end"),
    ]);
    const room = grouped(last.cost).length * DIGIT_WIDTH;
    const budgets = roundOnes(Number(last.cost), (width - left) / (room + 24)).map((cost) =>
      label(grouped(cost), x(cost), HEIGHT - BOTTOM + 18),
    );
    const treads = steps.map((step) => `H${x(step.cost)}V${y(step.covered_weight)}`);
    const outline = `M${x(steps[0].cost)} ${y(steps[0].covered_weight)}${treads.join("")}H${width}`;
    const shown = steps.filter(({ cost }) => cost === marked);
    const dots = shown.map((step) =>
      svg("circle", { class: "shown", cx: x(step.cost), cy: y(step.covered_weight), r: 5 }),
    );
    const title = label("budget", (left + width) / 2, HEIGHT - 7);
    const line = svg("path", { class: "stairs", d: outline });
    return { height: HEIGHT, shapes: [levels, budgets, title, line, dots] };
  });
}
