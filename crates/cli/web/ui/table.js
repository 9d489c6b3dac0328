import { html } from "./dom.js";
import { remark } from "./prose.js";
import { grouped } from "./words.js";

/** @import { Child } from "./dom.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} heading
 * @property {(row: Row) => Child} cell
 * @property {boolean} [isNumber]
 */

const MOST_ROWS = 100;

/**
 * A table of the first rows, which says how many it leaves out.
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
export function table(rows, columns) {
  const alignment = (/** @type {Column<Row>} */ column) => ({ class: column.isNumber && "number" });
  const headings = columns.map((column) =>
    html("th", { scope: "col", ...alignment(column) }, column.heading),
  );
  const cells = (/** @type {Row} */ row) =>
    columns.map((column) => html("td", alignment(column), column.cell(row)));
  const body = rows.slice(0, MOST_ROWS).map((row) => html("tr", {}, cells(row)));
  const head = html("thead", {}, html("tr", {}, headings));
  return [
    html("table", { class: "list" }, head, html("tbody", {}, body)),
    rows.length > MOST_ROWS && remark(`And ${grouped(rows.length - MOST_ROWS)} more.`),
  ];
}

/**
 * A frame in which something wide scrolls sideways, by keyboard too. It says when it cuts that off.
 * @param {string} label
 * @param {Element} content
 */
export function scroller(label, content) {
  const attributes = { class: "scroller", role: "group", "aria-label": label, tabindex: 0 };
  const frame = html("div", attributes, content);
  const hint = html("p", { class: "hint", hidden: true }, "Scroll sideways for the rest.");
  const markCut = () => {
    const beyond = frame.scrollWidth - frame.clientWidth;
    frame.classList.toggle("cut", beyond - frame.scrollLeft > 1);
    hint.hidden = beyond <= 1;
  };
  frame.addEventListener("scroll", markCut);
  // The hint changes a height, which an observer may not do within its own callback.
  const observer = new ResizeObserver(() => requestAnimationFrame(markCut));
  observer.observe(frame);
  observer.observe(content);
  return html("div", {}, frame, hint);
}
