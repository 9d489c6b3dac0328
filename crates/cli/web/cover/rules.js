import { Refusal } from "../server/refusal.js";
import { Complaint } from "../ui/complaint.js";
import { button, html, refill, remover } from "../ui/dom.js";
import { VERBATIM, namesIn } from "../ui/fields.js";
import { beforeLoss, questionChanged } from "../work/events.js";

/** @import { Attributes } from "../ui/dom.js" */
/** @import { Draft } from "../work/draft.js" */

/** @typedef {{ heading: string, values: string[] }} Column */

/**
 * @typedef {object} Rule
 * @property {string} kind The field of the request that takes it.
 * @property {string} count
 * @property {string} group `COLUMN` for each of its values, or `COLUMN=VALUE`.
 * @property {string} names
 */

/** @type {Record<string, { title: string, parts: (keyof Rule)[] }>} */
const KINDS = {
  at_most: { title: "At most", parts: ["count", "group"] },
  at_least: { title: "At least", parts: ["count", "group"] },
  where: { title: "Only", parts: ["group"] },
  apart: { title: "Keep apart", parts: ["names"] },
  together: { title: "Keep together", parts: ["names"] },
};

/** The rules that a team must keep, each put together from the file's own columns or names. */
export class Rules {
  title = "Rules";
  complaint = new Complaint();
  /** @type {Rule[]} */
  #rules = [];
  /** @type {Column[]} */
  #columns = [];
  #list = html("div", { class: "checks" });
  element = html(
    "div",
    { class: "stack" },
    [this.#list, this.complaint.element],
    html(
      "div",
      { class: "buttons" },
      button("Add a rule", () => this.#add()),
    ),
  );

  /** @param {Column[]} columns */
  offer(columns) {
    if (JSON.stringify(columns) === JSON.stringify(this.#columns)) return;
    this.#columns = columns;
    this.#draw();
  }

  /** @returns {Draft} */
  save() {
    const entries = this.#rules.flatMap((rule, index) =>
      Object.entries(rule).map(([part, text]) => [`rule/${index}/${part}`, text]),
    );
    return Object.fromEntries(entries);
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.#rules = [];
    for (;;) {
      const text = (/** @type {string} */ part) =>
        draft[`rule/${this.#rules.length}/${part}`] ?? "";
      const [kind, count, group, names] = ["kind", "count", "group", "names"].map(text);
      if (!Object.hasOwn(KINDS, kind)) break;
      this.#rules.push({ kind, count, group, names });
    }
    this.#draw();
  }

  /** @throws {Refusal} */
  flags() {
    const ofKind = (/** @type {string} */ kind) => this.#rules.filter((rule) => rule.kind === kind);
    return Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, ofKind(kind).map(spelled)]));
  }

  /** @param {Refusal} refusal */
  areToBlame({ field }) {
    return this.#rules.some(({ kind }) => kind === field);
  }

  /** @param {Refusal} refusal */
  complain({ message }) {
    this.complaint.show(message);
  }

  #add() {
    const group = this.#columns[0]?.heading ?? "";
    this.#rules.push({ kind: group ? "at_most" : "apart", count: "1", group, names: "" });
    this.#draw();
    this.#list.lastElementChild?.querySelector("select")?.focus();
    questionChanged(this.#list);
  }

  #draw() {
    refill(
      this.#list,
      this.#rules.map((rule, index) => this.#row(rule, index + 1)),
    );
  }

  /**
   * @param {Rule} rule
   * @param {number} number
   */
  #row(rule, number) {
    const named = (/** @type {string} */ part) => {
      const label = `Rule ${number}: ${part}`;
      return { "aria-label": label, "data-key": label, class: part };
    };
    const titles = Object.entries(KINDS).map(([kind, { title }]) => option(kind, title));
    const kind = bound(html("select", named("kind"), titles), rule, "kind");
    kind.addEventListener("input", () => {
      // A quota may be for each value of a column, but a condition is for one.
      if (rule.kind === "where" && !rule.group.includes("=")) rule.group = "";
      this.#draw();
      questionChanged(this.#list);
    });
    const controls = KINDS[rule.kind].parts.map((part) =>
      bound(
        part === "group" ? this.#groups(rule, named(part)) : box(part, named(part)),
        rule,
        part,
      ),
    );
    const remove = () => {
      beforeLoss(this.#list, "the removal");
      this.#rules = this.#rules.filter((other) => other !== rule);
      this.#draw();
      questionChanged(this.#list);
    };
    const cross = remover("×", remove, { class: "remove", "aria-label": `Remove rule ${number}` });
    return html("div", { class: "rule" }, kind, controls, cross);
  }

  /**
   * @param {Rule} rule
   * @param {Attributes} attributes
   */
  #groups({ kind, group }, attributes) {
    const options = this.#columns.flatMap(({ heading, values }) => [
      ...(kind === "where" ? [] : [option(heading, `from each ${heading}`)]),
      ...values.map((value) => option(`${heading}=${value}`, `with ${heading} ${value}`)),
    ]);
    // The file may be away, or read in another way, and the rule must still show what it says.
    const isOffered = options.some(({ value }) => value === group);
    return html("select", attributes, !isOffered && option(group, group || "choose…"), options);
  }
}

/**
 * As its flag takes it.
 * @param {Rule} rule
 * @throws {Refusal}
 */
function spelled({ kind, count, group, names }) {
  const refusal = (/** @type {string} */ lack) =>
    new Refusal(`“${KINDS[kind].title}” needs ${lack}`, { field: kind });
  const { parts } = KINDS[kind];
  if (parts.includes("names")) {
    const list = namesIn(names);
    if (list.length < 2) throw refusal("two or more names, with semicolons between them");
    return list.map((name) => `"${name.replaceAll('"', '""')}"`).join(",");
  }
  if (group === "")
    throw refusal("a column; if yours was read as a skill, name it under “Skip columns”");
  if (!parts.includes("count")) return group;
  if (!/^\d{1,9}$/.test(count.trim())) throw refusal("a whole number");
  return `${count.trim()}:${group}`;
}

/**
 * @param {keyof Rule} part
 * @param {Attributes} attributes
 */
function box(part, attributes) {
  const manner = part === "count" ? { inputmode: "numeric" } : { placeholder: "Ana; Bo" };
  return html("input", { type: "text", ...manner, ...VERBATIM, ...attributes });
}

/**
 * @param {string} value
 * @param {string} label
 */
function option(value, label) {
  return html("option", { value }, label);
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {Rule} rule
 * @param {keyof Rule} part
 */
function bound(control, rule, part) {
  control.value = rule[part];
  control.addEventListener("input", () => (rule[part] = control.value));
  return control;
}
