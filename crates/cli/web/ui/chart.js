// What all charts share.

import { html, svg } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * A drawing that is made for the width it gets, so that its text keeps its size on any screen.
 * @param {string} label
 * @param {(width: number) => { height: number, shapes: Child }} draw
 */
export function chart(label, draw) {
  const frame = html("div", { class: "chart", role: "img", "aria-label": label });
  let drawnWidth = 0;
  const redraw = () => {
    const width = frame.clientWidth;
    if (width === 0 || width === drawnWidth) return;
    const { height, shapes } = draw((drawnWidth = width));
    frame.replaceChildren(svg("svg", { width, height }, shapes));
  };
  // Drawing changes the frame's height, which an observer may not do within its own callback.
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(frame);
  return frame;
}

/**
 * Round numbers from `first` to `last`, about `most` of them at most.
 * @param {bigint} first
 * @param {bigint} last
 * @param {number} most
 */
export function ticks(first, last, most) {
  const least = Number(last - first) / Math.max(most, 1);
  const power = 10 ** Math.max(Math.floor(Math.log10(least)), 0);
  const step = BigInt(([1, 2, 5].find((lead) => lead * power >= least) ?? 10) * power);
  const marks = [];
  for (let mark = ((first + step - 1n) / step) * step; mark <= last; mark += step) marks.push(mark);
  return marks;
}

/** A generous width for one digit of a chart's text, in pixels. */
export const DIGIT_WIDTH = 7.5;

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y Of its middle.
 * @param {"start" | "middle" | "end"} [anchor]
 */
export function label(text, x, y, anchor = "middle") {
  return svg("text", { x, y, "text-anchor": anchor, "dominant-baseline": "central" }, text);
}
