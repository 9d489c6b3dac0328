import { Complaint } from "../ui/complaint.js";
import { html, refill } from "../ui/dom.js";
import { VERBATIM } from "../ui/fields.js";
import { remark } from "../ui/prose.js";
import { entriesOf } from "../work/draft.js";
import { titleOf } from "./series.js";

/** @import { Draft } from "../work/draft.js" */
/** @import { Findings } from "./series.js" */

/** @typedef {"from" | "to"} End */
/** @typedef {Pick<Findings, "name" | "group"> & Partial<Findings>} Series */

/** As in `from//INV-#` or `to/=Till 1/#`. A slash in a name is `%2F`, and a percent sign `%25`. */
const KEY = /^(from|to)\/([^/]*)\/([^/]*)$/;

/** Where each series should start and end. */
export class Ranges {
  title = "A range for each series";
  complaint = new Complaint();
  /** @type {Map<string, string>} */
  #bounds = new Map();
  /**
   * Those of the last answer.
   * @type {Series[]}
   */
  #found = [];
  /** Which rows are drawn. They are left alone while these stay, as one may be typed in. */
  #drawn = "";
  #rows = html("div", { class: "ranges" });
  element = html("div", { class: "stack" }, this.#rows, this.complaint.element);

  /** @param {Series[]} series */
  offer(series) {
    this.#found = series;
    this.#draw();
    const ends = this.#listed().flatMap(({ first, last }) => [first, last]);
    this.#rows.querySelectorAll("input").forEach((box, at) => (box.placeholder = ends[at] ?? ""));
  }

  /** @returns {Draft} */
  save() {
    return Object.fromEntries(this.#bounds);
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.#bounds = new Map(entriesOf(draft).filter(([key]) => KEY.test(key)));
    this.#found = [];
    this.#drawn = "";
    this.#draw();
  }

  /**
   * As `--from` or `--to` takes them.
   * @param {End} end
   */
  bounds(end) {
    return this.#listed().flatMap((series) => {
      const text = this.#bounds.get(keyOf(end, series))?.trim();
      if (!text) return [];
      // A bare number would bound the other series too.
      const id = /^\d+$/.test(text) ? series.name.replace(/#(?!.*#)/, text) : text;
      return [series.group === null ? id : `${series.group}=${id}`];
    });
  }

  /** A series that has a bound is listed even if no answer has it. */
  #listed() {
    const bounded = entriesOf(this.save()).map(([key]) => seriesOf(key));
    const alike = Map.groupBy([...this.#found, ...bounded], (series) => keyOf("to", series));
    return [...alike.values()].map(([first]) => first);
  }

  #draw() {
    const listed = this.#listed();
    const drawn = JSON.stringify(listed.map(({ group, name }) => [group, name]));
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const rows = listed.map((series) => [
      html("b", {}, titleOf(series)),
      this.#box("from", series),
      this.#box("to", series),
    ]);
    const headings = ["Series", "Should start at", "Should end at"].map((text) => remark(text));
    refill(this.#rows, rows.length > 0 && headings, rows);
  }

  /**
   * @param {End} end
   * @param {Series} series
   */
  #box(end, series) {
    const key = keyOf(end, series);
    const box = html("input", {
      type: "text",
      value: this.#bounds.get(key),
      "aria-label": `${titleOf(series)} should ${end === "from" ? "start" : "end"} at`,
      "data-key": key,
      ...VERBATIM,
    });
    box.addEventListener("input", () => this.#bounds.set(key, box.value));
    return box;
  }
}

/**
 * @param {End} end
 * @param {Series} series
 */
function keyOf(end, { group, name }) {
  const escaped = (/** @type {string} */ text) =>
    text.replaceAll("%", "%25").replaceAll("/", "%2F");
  return [end, group === null ? "" : `=${escaped(group)}`, escaped(name)].join("/");
}

/**
 * @param {string} key
 * @returns {Series}
 */
function seriesOf(key) {
  const [, group, name] = key
    .split("/")
    .map((it) => it.replaceAll("%2F", "/").replaceAll("%25", "%"));
  return { group: group === "" ? null : group.slice(1), name };
}
