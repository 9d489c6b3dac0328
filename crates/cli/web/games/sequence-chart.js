// Grundy values against the size of the heap, with the period marked.

import { DIGIT_WIDTH, chart, label, ticks } from "../ui/chart.js";
import { svg } from "../ui/dom.js";
import { grouped } from "../ui/words.js";

/** @import { Exact } from "../server/json.js" */

/** @typedef {{ period: Exact, preperiod: Exact }} Periodicity */

const [HEIGHT, TOP, BOTTOM] = [300, 34, 44];
/** Narrower periods are not ruled off one by one. */
const NARROWEST_RULED_PERIOD = 10;

/**
 * @param {object} sequence
 * @param {bigint} sequence.first The heap of the first value.
 * @param {(Exact | null)[]} sequence.values
 * @param {Exact} sequence.largest
 * @param {string[]} [sequence.levelNames] What the values from 0 up stand for, if not for numbers.
 * @param {string} sequence.variable
 * @param {Periodicity | null} sequence.periodicity
 */
export function sequenceChart({ first, values, largest, levelNames, variable, periodicity }) {
  const last = first + BigInt(values.length - 1);
  const subject = levelNames ? "Outcomes" : "Grundy values";
  const nameOf = (/** @type {Exact | bigint} */ value) =>
    levelNames?.[Number(value)] ?? grouped(value);
  return chart(`${subject} from ${variable} ${first} to ${last}`, (width) => {
    const left = Math.max(nameOf(0).length, nameOf(largest).length) * DIGIT_WIDTH + 10;
    const pitch = (width - left) / values.length;
    const x = (/** @type {bigint} */ heap) => left + (Number(heap - first) + 0.5) * pitch;
    const y = (/** @type {Exact | bigint} */ value) =>
      HEIGHT -
      BOTTOM -
      (Number(value) / Math.max(Number(largest), 1)) * (HEIGHT - TOP - BOTTOM - 10);

    const levels = ticks(0n, BigInt(largest), 7).flatMap((value) => [
      svg("path", { class: "rule", d: `M${left} ${y(value)}H${width}` }),
      label(nameOf(value), left - 8, y(value), "end"),
    ]);
    const room = grouped(last).length * DIGIT_WIDTH;
    const heaps = ticks(first, last, (width - left) / (room + 24)).map((heap) =>
      label(grouped(heap), Math.min(x(heap), width - room / 2), HEIGHT - BOTTOM + 18),
    );
    const dots = (/** @type {boolean} */ isLost) => {
      const steps = values.map((value, index) => {
        if (value === null || (value === 0) !== isLost) return "";
        return `M${(left + (index + 0.5) * pitch).toFixed(1)} ${y(value).toFixed(1)}h0`;
      });
      const size = { "stroke-width": Math.min(7, pitch + 2.2) };
      return svg("path", { class: isLost ? "dots lost" : "dots", d: steps.join(""), ...size });
    };
    const edge = (/** @type {bigint} */ heap) => Math.min(x(heap) - pitch / 2, width);
    const marks = periodicity ? periodMarks(periodicity, first, last, edge) : [];
    const title = label(variable, (left + width) / 2, HEIGHT - 7);
    return { height: HEIGHT, shapes: [marks, levels, heaps, title, dots(false), dots(true)] };
  });
}

/**
 * A band over the first whole period in view, and a line after each later one.
 * @param {Periodicity} periodicity
 * @param {bigint} first
 * @param {bigint} last
 * @param {(heap: bigint) => number} edge Where the room of a heap begins.
 */
function periodMarks(periodicity, first, last, edge) {
  const [period, preperiod] = [BigInt(periodicity.period), BigInt(periodicity.preperiod)];
  const skipped = first > preperiod ? (first - preperiod + period - 1n) / period : 0n;
  const start = preperiod + skipped * period;
  if (start > last) return [];
  const [x, width] = [edge(start), Math.max(edge(start + period) - edge(start), 1)];
  const height = HEIGHT - BOTTOM - TOP + 14;
  let rules = "";
  for (let heap = start + 2n * period; heap <= last; heap += period) {
    if (width >= NARROWEST_RULED_PERIOD) rules += `M${edge(heap)} ${TOP - 6}v${height}`;
  }
  const isOnTheRight = start - first > last - start;
  const title = `period ${grouped(period)}`;
  return [
    svg("rect", { class: "period", x, y: TOP - 6, width, height }),
    svg("path", { class: "repeat", d: rules }),
    isOnTheRight ? label(title, x + width, TOP - 18, "end") : label(title, x, TOP - 18, "start"),
  ];
}
