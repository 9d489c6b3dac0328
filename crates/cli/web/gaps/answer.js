// Draws the answer of `hardnut gaps`.

import { Refusal } from "../server/refusal.js";
import { download, exportButtons } from "../ui/exports.js";
import { legend, notes, remark, verdict } from "../ui/prose.js";
import { counted, grouped, listed } from "../ui/words.js";
import { drawRows } from "./rows.js";
import { drawSeries, stripsAsFile } from "./series.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { Exact } from "../server/json.js" */
/** @import { AnswerPanel } from "../ui/answer-panel.js" */
/** @import { Findings } from "./series.js" */

/**
 * @typedef {object} Found
 * @property {Exact} rows
 * @property {Exact} skipped
 * @property {Exact} missing_count
 * @property {Exact} gap_count
 * @property {Exact} duplicate_count
 * @property {Exact} allowed_count
 * @property {Exact} out_of_range_count
 * @property {Exact} off_step_count
 * @property {Exact} voided_present_count
 * @property {Exact} out_of_order_count
 * @property {Exact} filtered_count
 * @property {Exact} ignored_count
 * @property {Exact} blank_count
 * @property {Exact} known_count
 * @property {string | null} column
 * @property {string[]} columns
 * @property {number} series_count
 * @property {Findings[]} series
 * @property {boolean} complete
 */

/** How much of an answer is drawn. The downloads have all of it. */
const EXCERPT = { strip: 160, max_ranges: 30, max_series: 50 };

/** @param {Question} question */
export function excerptOf(question) {
  return { ...question, request: { ...question.request, ...EXCERPT } };
}

/**
 * @param {Question} question
 * @param {Reply<Found>} reply
 * @param {AnswerPanel} panel
 */
export function gapsAnswer(question, { answer, notes: remarks }, panel) {
  if (!answer.complete) {
    const meaning = "The reading was cut short, and an id that was not reached may yet be there.";
    return [verdict("open", "Nothing can be said yet", meaning), notes(remarks)];
  }
  const unlisted = answer.series_count - answer.series.length;
  const rows = (/** @type {Ask} */ ask) => drawRows(excerptOf(question), ask);
  return [
    headline(answer),
    ...answer.series.map(drawSeries),
    unlisted > 0 && remark(`And ${grouped(unlisted)} more series.`),
    legend([
      ["present", "all there"],
      ["missing", "missing"],
    ]),
    findingsOf(answer).length > 0 && panel.followUp("The rows behind the findings", rows),
    exportButtons([
      { label: "Download workpaper", run: (ask) => downloadWorkpaper(question, ask) },
      { label: "Download the list", run: (ask) => downloadList(question, ask) },
      {
        label: "Download drawing",
        run: async () => download("gaps.svg", stripsAsFile(answer.series)),
      },
    ]),
    notes(remarks),
  ];
}

/** @param {Found} found */
function findingsOf(found) {
  return someOf([
    [found.gap_count, "gap", "gaps"],
    [found.duplicate_count, "repeat", "repeats"],
    [found.out_of_range_count, "out of range"],
    [found.off_step_count, "off the step"],
    [found.voided_present_count, "voided but present"],
    [found.out_of_order_count, "out of order"],
    [found.skipped, "unreadable row", "unreadable rows"],
  ]);
}

/** @param {Found} found */
function headline(found) {
  const { rows, series_count, missing_count: missing, allowed_count: allowed } = found;
  const read = `${counted(rows, "id")} in ${counted(series_count, "series", "series")}`;
  const findings = findingsOf(found);
  const meaning = `Read ${read}, and found ${listed(findings) || "no gap and no repeat"}.`;
  const unreported = someOf([
    [allowed, "absent but allowed"],
    [found.known_count, "known finding", "known findings"],
    [found.filtered_count, "row of another kind", "rows of other kinds"],
    [found.ignored_count, "skipped row", "skipped rows"],
    [found.blank_count, "blank id", "blank ids"],
  ]);
  const caveat = unreported.length > 0 && ` Passed over: ${listed(unreported)}.`;
  if (missing !== 0) {
    const verb = missing === 1 ? "is" : "are";
    return verdict("bad", `${counted(missing, "id")} ${verb} missing`, meaning, caveat);
  }
  const title = allowed === 0 ? "Nothing is missing" : "Only voided ids are missing";
  return verdict(findings.length > 0 ? "plain" : "good", title, meaning, caveat);
}

/** @param {[count: Exact, one: string, many?: string][]} counts */
function someOf(counts) {
  const some = counts.filter(([count]) => count !== 0);
  return some.map(([count, one, many = one]) => counted(count, one, many));
}

/**
 * @param {Question} question
 * @param {Ask} ask
 */
async function downloadList(question, ask) {
  download("gaps.csv", await whole(question, "csv", ask));
}

/**
 * @param {Question} question
 * @param {Ask} ask
 */
async function downloadWorkpaper(question, ask) {
  const bytes = atob(await whole(question, "xlsx", ask));
  download(
    "workpaper.xlsx",
    Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)),
  );
}

/**
 * @param {Question} question
 * @param {string} format
 * @param {Ask} ask
 */
async function whole(question, format, ask) {
  /** @type {Reply<Found>} */
  const { answer, formats } = await ask({ ...question, formats: [format] });
  if (!answer.complete) throw new Refusal("the work was cut short, so there is no file");
  return formats[format];
}
