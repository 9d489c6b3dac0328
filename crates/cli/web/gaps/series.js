// Draws the series of an answer of `hardnut gaps`.

import { html, svg } from "../ui/dom.js";
import { remark } from "../ui/prose.js";
import { grouped } from "../ui/words.js";

/** @import { Exact } from "../server/json.js" */

/** @typedef {[first: string, last: string]} Range */

/**
 * @typedef {object} Findings
 * @property {string} name
 * @property {string | null} group
 * @property {number} run
 * @property {string | null} first
 * @property {string | null} last
 * @property {string | null} from
 * @property {string | null} to
 * @property {Exact} present_count
 * @property {Exact} missing_count
 * @property {Exact[]} strip The share that is missing in each of its equal parts.
 * @property {Range[]} missing
 * @property {[id: string, times: Exact][]} duplicates
 * @property {Range[]} out_of_range
 * @property {Range[]} off_step
 * @property {Range[]} voided_present
 * @property {[id: string, next: string][]} out_of_order
 * @property {boolean} cut
 */

/** Of a drawing to download, in pixels. */
const SHEET = { width: 640, margin: 16, pitch: 76, strip: 24 };

/** @param {{ name: string, group: string | null, run?: number }} series */
export function titleOf({ name, group, run = 1 }) {
  const parts = [group, name !== "#" && name, run > 1 && `run ${run}`];
  return parts.filter(Boolean).join(" · ") || "All ids";
}

/** @param {Range} range */
export function spelled([first, last]) {
  return first === last ? first : `${first} to ${last}`;
}

/** @param {Findings} series */
export function drawSeries(series) {
  const { from, to } = series;
  const repeats = series.duplicates.map(([id, times]) => `${id} × ${grouped(times)}`);
  const falls = series.out_of_order.map(([id, next]) => `${id}, then ${next}`);
  return html(
    "div",
    { class: "section series" },
    html("div", { class: "ends" }, html("h3", {}, titleOf(series)), remark(tally(series))),
    from !== null && [
      strip(series, { class: "strip" }),
      html("div", { class: "ends" }, remark(from), remark(to)),
    ],
    html(
      "dl",
      { class: "findings" },
      findings("Missing", series.missing.map(spelled)),
      findings("Repeated", repeats),
      findings("Out of range", series.out_of_range.map(spelled)),
      findings("Off the step", series.off_step.map(spelled)),
      findings("Voided", series.voided_present.map(spelled)),
      findings("Out of order", falls),
    ),
    series.cut && remark("These are the first. The download lists them all."),
  );
}

/**
 * All the strips as one file of SVG.
 * @param {Findings[]} all
 */
export function stripsAsFile(all) {
  const { width, margin, pitch } = SHEET;
  const rows = all.map((series, index) => {
    const place = { x: margin, y: 8, width: width - 2 * margin, height: SHEET.strip };
    /** @type {(y: number, left: string | null, right: string | null) => SVGElement[]} */
    const ends = (y, left, right) => [
      svg("text", { x: margin, y }, left),
      svg("text", { x: width - margin, y, "text-anchor": "end" }, right),
    ];
    return svg(
      "g",
      { transform: `translate(0 ${index * pitch + 2 * margin})` },
      ends(0, titleOf(series), tally(series)),
      series.from !== null && [
        svg("rect", { ...place, fill: "#c5dcc9" }),
        strip(series, { ...place, fill: "#b02e26" }),
      ],
      ends(SHEET.strip + 24, series.from, series.to),
    );
  });
  const size = { width, height: all.length * pitch + margin };
  const type = { "font-family": "sans-serif", "font-size": 13 };
  const sheet = svg("svg", { ...size, ...type }, svg("rect", { ...size, fill: "white" }), rows);
  return new XMLSerializer().serializeToString(sheet);
}

/** @param {Findings} series */
function tally({ present_count: present, missing_count: missing }) {
  return `${grouped(present)} there, ${missing === 0 ? "none" : grouped(missing)} missing`;
}

/**
 * @param {Findings} series
 * @param {Record<string, string | number>} look
 */
function strip({ strip: shares, from, to }, look) {
  // One missing id among millions must still show.
  const mark = (/** @type {number} */ share, /** @type {number} */ x) =>
    share > 0 && svg("rect", { x, width: 1, height: 1, opacity: 0.5 + share / 2 });
  const attributes = {
    viewBox: `0 0 ${shares.length} 1`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `Where the gaps lie, from ${from} to ${to}`,
  };
  return svg("svg", { ...attributes, ...look }, shares.map(Number).map(mark));
}

/**
 * @param {string} title
 * @param {string[]} entries
 */
function findings(title, entries) {
  const items = entries.map((entry) => html("li", {}, entry));
  return items.length > 0 && [html("dt", {}, title), html("dd", {}, html("ul", {}, items))];
}
