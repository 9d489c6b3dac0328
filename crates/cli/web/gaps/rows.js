// The user's own rows behind each finding.

import { html } from "../ui/dom.js";
import { remark } from "../ui/prose.js";
import { scroller } from "../ui/table.js";
import { capitalised, grouped } from "../ui/words.js";
import { spelled } from "./series.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { Exact } from "../server/json.js" */

/** @typedef {{ line: Exact, cells: Record<string, string>, fault?: string }} Row */

/**
 * @typedef {object} Finding
 * @property {string} finding
 * @property {string | null} group
 * @property {string | null} first
 * @property {string | null} last
 * @property {Row[]} rows
 */

/** A thousand rows are quick to draw, and more than anyone reads here. The workpaper has all. */
const MOST_FINDINGS = 100;
const MOST_ROWS_EACH = 10;

/**
 * @param {Question} question
 * @param {Ask} ask
 */
export async function drawRows(question, ask) {
  /** @type {Reply<{ findings?: Finding[], cut: boolean, complete: boolean }>} */
  const { answer } = await ask({ ...question, request: { ...question.request, rows: true } });
  if (!answer.complete || !answer.findings) return remark("The work was cut short.");
  const findings = answer.findings.slice(0, MOST_FINDINGS);
  const cells = findings.flatMap(({ rows }) => rows.slice(0, MOST_ROWS_EACH).map((it) => it.cells));
  const columns = [...new Set(cells.flatMap(Object.keys))];
  const headings = ["Line", ...columns].map((heading) => html("th", { scope: "col" }, heading));
  const head = html("thead", {}, html("tr", {}, headings));
  const groups = findings.map((finding) => drawFinding(finding, columns));
  const isCut = answer.cut || findings.length < answer.findings.length;
  return [
    scroller("Rows", html("table", { class: "list rows" }, head, groups)),
    remark(
      "A gap has the row on each side of it.",
      isCut && " The workpaper has all the findings.",
    ),
  ];
}

/**
 * @param {Finding} finding
 * @param {string[]} columns
 */
function drawFinding({ finding, group, first, last, rows }, columns) {
  const across = { colspan: columns.length + 1 };
  const ids = first !== null && last !== null && spelled([first, last]);
  const kind = capitalised(finding.replaceAll("_", " "));
  const title = [kind, group, ids].filter(Boolean).join(" · ");
  const aside = (/** @type {string} */ text) => html("tr", {}, html("td", across, remark(text)));
  const shown = rows.slice(0, MOST_ROWS_EACH).flatMap(({ line, cells, fault }) => {
    const own = new Map(Object.entries(cells));
    const texts = [String(line), ...columns.map((column) => own.get(column))];
    return [html("tr", {}, ...texts.map((text) => html("td", {}, text))), fault && aside(fault)];
  });
  return html(
    "tbody",
    {},
    html("tr", {}, html("th", { scope: "rowgroup", ...across }, title)),
    shown,
    rows.length > MOST_ROWS_EACH && aside(`And ${grouped(rows.length - MOST_ROWS_EACH)} more.`),
  );
}
