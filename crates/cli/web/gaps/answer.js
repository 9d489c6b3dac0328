// Draws the answer of `hardnut gaps`.

import { Refusal } from "../server/refusal.js";
import { html, svg } from "../ui/dom.js";
import { download, exportButtons } from "../ui/exports.js";
import { legend, notes, remark, verdict } from "../ui/prose.js";
import { counted, grouped, listed } from "../ui/words.js";

/** @import { Question, Reply } from "../server/ask.js" */
/** @import { Exact } from "../server/json.js" */
/** @import { Export } from "../ui/exports.js" */

/** @typedef {[first: string, last: string]} Range */

/**
 * @typedef {object} Counts
 * @property {Exact} present_count
 * @property {Exact} missing_count
 * @property {Exact} gap_count
 * @property {Exact} duplicate_count
 * @property {Exact} allowed_count
 * @property {Exact} out_of_range_count
 * @property {Exact} off_step_count
 */

/**
 * @typedef {object} Findings
 * @property {string} name
 * @property {string | null} group
 * @property {number} run
 * @property {string | null} from
 * @property {string | null} to
 * @property {Exact[]} strip The share that is missing in each of its equal parts.
 * @property {Range[]} missing
 * @property {[id: string, times: Exact][]} duplicates
 * @property {Range[]} out_of_range
 * @property {Range[]} off_step
 * @property {boolean} cut
 */

/**
 * @typedef {object} Overview
 * @property {Exact} rows
 * @property {Exact} skipped
 * @property {string | null} column
 * @property {string[]} columns
 * @property {number} series_count
 * @property {(Counts & Findings)[]} series
 * @property {boolean} complete
 */

/** @typedef {Counts & Overview} Found */

/** How much of an answer is drawn. The download has all of it. */
export const EXCERPT = { strip: 160, max_ranges: 30, max_series: 50 };

/**
 * @param {Question} question
 * @param {Reply<Found>} reply
 */
export function gapsAnswer(question, { answer, notes: remarks }) {
  if (!answer.complete) {
    const meaning = "The reading was cut short, and an id that was not reached may yet be there.";
    return [verdict("open", "Nothing can be said yet", meaning), notes(remarks)];
  }
  const unlisted = answer.series_count - answer.series.length;
  return [
    headline(answer),
    answer.series.map(drawSeries),
    unlisted > 0 && remark(`And ${grouped(unlisted)} more series.`),
    legend([
      ["present", "all there"],
      ["missing", "missing"],
    ]),
    exportButtons([listExport(question)]),
    notes(remarks),
  ];
}

/** @param {Found} found */
function headline(found) {
  const { rows, series_count, missing_count: missing, gap_count: gaps } = found;
  const read = `${counted(rows, "id")} in ${counted(series_count, "series", "series")}`;
  const others = [
    ...(found.duplicate_count === 0 ? [] : [counted(found.duplicate_count, "repeat")]),
    ...(found.out_of_range_count === 0
      ? []
      : [`${grouped(found.out_of_range_count)} out of range`]),
    ...(found.off_step_count === 0 ? [] : [`${grouped(found.off_step_count)} off the step`]),
    ...(found.skipped === 0 ? [] : [counted(found.skipped, "unreadable row")]),
  ];
  const findings = [...(missing === 0 ? [] : [counted(gaps, "gap")]), ...others];
  const meaning = `Read ${read}, and found ${listed(findings) || "no gap and no repeat"}.`;
  const allowed =
    found.allowed_count !== 0 && ` Absent but allowed: ${grouped(found.allowed_count)}.`;
  if (missing === 0) {
    return verdict(others.length > 0 ? "plain" : "good", "Nothing is missing", meaning, allowed);
  }
  const verb = missing === 1 ? "is" : "are";
  return verdict("bad", `${counted(missing, "id")} ${verb} missing`, meaning, allowed);
}

/** @param {Counts & Findings} series */
function drawSeries(series) {
  const { name, group, run, from, to, present_count: present, missing_count: missing } = series;
  const parts = [group, name !== "#" && name, run > 1 && `run ${run}`];
  const title = parts.filter(Boolean).join(" · ") || "All ids";
  const tally = `${grouped(present)} there, ${missing === 0 ? "none" : grouped(missing)} missing`;
  const repeats = series.duplicates.map(([id, times]) => `${id} × ${grouped(times)}`);
  return html(
    "div",
    { class: "section series" },
    html("div", { class: "ends" }, html("h3", {}, title), remark(tally)),
    from !== null && [strip(series), html("div", { class: "ends" }, remark(from), remark(to))],
    html(
      "dl",
      { class: "findings" },
      findings("Missing", series.missing.map(spelled)),
      findings("Repeated", repeats),
      findings("Out of range", series.out_of_range.map(spelled)),
      findings("Off the step", series.off_step.map(spelled)),
    ),
    series.cut && remark("These are the first. The download lists them all."),
  );
}

/** @param {Findings} series */
function strip({ strip: shares, from, to }) {
  // One missing id among millions must still show.
  const mark = (/** @type {number} */ share, /** @type {number} */ x) =>
    share > 0 && svg("rect", { x, width: 1, height: 1, opacity: 0.5 + share / 2 });
  const attributes = {
    class: "strip",
    viewBox: `0 0 ${shares.length} 1`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `Where the gaps lie, from ${from} to ${to}`,
  };
  return svg("svg", attributes, shares.map(Number).map(mark));
}

/**
 * @param {string} title
 * @param {string[]} entries
 */
function findings(title, entries) {
  const items = entries.map((entry) => html("li", {}, entry));
  return items.length > 0 && [html("dt", {}, title), html("dd", {}, html("ul", {}, items))];
}

/** @param {Range} range */
function spelled([first, last]) {
  return first === last ? first : `${first} to ${last}`;
}

/**
 * @param {Question} question
 * @returns {Export}
 */
function listExport(question) {
  return {
    label: "Download the list",
    run: async (ask) => {
      /** @type {Reply<Found>} */
      const { answer, formats } = await ask({ ...question, formats: ["csv"] });
      if (!answer.complete) throw new Refusal("the work was cut short, so there is no list");
      download("gaps.csv", formats.csv);
    },
  };
}
