// Draws the answers of `gadget find` and `gadget classify`.

import { html } from "../ui/dom.js";
import { drawing } from "../ui/drawing.js";
import { certificateExports, certificateIn, exportButtons, readyFile } from "../ui/exports.js";
import { legend, notes, remark, section, verdict } from "../ui/prose.js";
import { scroller } from "../ui/table.js";
import { counted, grouped, listed } from "../ui/words.js";

/** @import { Reply } from "../server/ask.js" */
/** @import { Relation } from "./relation-editor.js" */

/** @typedef {{ relation: string, variables: string[] }} Constraint */
/** @typedef {{ name: string, arity: number, rows: string[], image: string }} Polymorphism */

/**
 * @typedef {object} Found
 * @property {"found" | "impossible" | "unknown"} status
 * @property {string[]} inputs
 * @property {Constraint[] | null} constraints
 * @property {boolean} minimal
 * @property {number | null} lower_bound
 * @property {Polymorphism | null} polymorphism
 * @property {[string, string] | null} equal_inputs
 * @property {Relation} target
 * @property {Relation[]} using
 */

/**
 * @typedef {object} Classified
 * @property {"P" | "NP-complete"} complexity
 * @property {string[]} classes
 * @property {{ class: string }[]} broken
 * @property {string} clone
 */

export const PLOT = "gadget.svg";

const MOST_CONSTRAINTS_LISTED = 60;

/**
 * @param {Reply<Found>} reply
 * @param {Classified} language
 */
export function gadgetAnswer(reply, language) {
  const { answer, outputs, formats, notes: remarks } = reply;
  const proof = certificateExports(async () => certificateIn(reply));
  const { status, constraints, polymorphism, equal_inputs } = answer;
  const files = constraints ? [readyFile("Download gadget", "gadget.txt", formats.text)] : [];
  return [
    headline(answer),
    constraints && constraints.length > 0 && network(constraints, outputs[PLOT]),
    polymorphism && breach(polymorphism, answer),
    equal_inputs && inequality(equal_inputs),
    languageClass(language),
    status !== "unknown" && exportButtons([...files, ...proof]),
    notes(remarks),
  ];
}

/** @param {Found} found */
function headline({ status, constraints, minimal, lower_bound, target, using }) {
  const means = listed(using.map(({ name }) => name));
  if (status === "impossible") {
    const meaning = `No network of ${means} simulates ${target.name}, however large it is.`;
    return verdict("bad", "There is no gadget", meaning);
  }
  if (constraints === null) return verdict("open", "No gadget yet", "The work was cut short.");
  return verdict(
    "good",
    `A gadget of ${counted(constraints.length, "constraint")}`,
    `This network of ${means} can be satisfied exactly when its inputs are a row of ${target.name}. `,
    minimal
      ? "None is smaller, by exhaustive search."
      : `A smaller one may exist; it would need at least ${grouped(lower_bound ?? 0)}.`,
  );
}

/**
 * @param {Constraint[]} constraints
 * @param {string | undefined} picture
 */
function network(constraints, picture) {
  const alt = "The network: each constraint is joined to its variables";
  const key = legend([
    ["input-variable", "input"],
    ["extra-variable", "extra variable, free to take any value"],
    ["constraint", "constraint"],
  ]);
  const items = constraints
    .slice(0, MOST_CONSTRAINTS_LISTED)
    .map(({ relation, variables }) => html("li", {}, `${relation}(${variables.join(", ")})`));
  const unlisted = constraints.length - items.length;
  return html(
    "figure",
    { class: "network" },
    picture && drawing(picture, { alt, fileName: PLOT, legend: key }),
    html("ul", { class: "constraints", "aria-label": "Constraints" }, items),
    unlisted > 0 && remark(`And ${grouped(unlisted)} more, which the download lists.`),
  );
}

/**
 * @param {Polymorphism} polymorphism
 * @param {Found} found
 */
function breach({ name, arity, rows, image }, { inputs, target }) {
  if (arity === 0) {
    const words = `Giving every variable the same value solves any network, and ${target.name} `;
    return section("Why", html("p", {}, words, "allows nothing."));
  }
  /** @type {(heading: string, tuple: string, judgement: string) => HTMLElement} */
  const line = (heading, tuple, judgement) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, heading),
      [...tuple].map((digit) => html("td", {}, digit)),
      html("td", { class: "judgement" }, `${judgement} by ${target.name}`),
    );
  const columns = inputs.map((input) => html("th", { scope: "col" }, input));
  const allowed = rows.map((tuple, index) => line(`row ${index + 1}`, tuple, "allowed"));
  const table = html(
    "table",
    { class: "breach" },
    html("thead", {}, html("tr", {}, html("td"), columns, html("td"))),
    html("tbody", {}, allowed),
    html("tfoot", {}, line(name, image, "forbidden")),
  );
  return section(
    "Why",
    html(
      "p",
      {},
      ["Apply ", html("b", {}, name), " down each column. "],
      "It turns rows of any allowed relation into another of its rows, so it turns solutions ",
      `of any network into a solution. But it breaks ${target.name}:`,
    ),
    scroller(`How ${name} breaks ${target.name}`, table),
  );
}

/** @param {[string, string]} inputs */
function inequality([one, other]) {
  const words = `In the target, ${one} always equals ${other}, and these relations cannot say that.`;
  return section("Why", html("p", {}, words, " Allow equality, and there is a gadget."));
}

/** @param {Classified} language */
function languageClass({ complexity, classes, broken, clone }) {
  const tag = (/** @type {string} */ name, /** @type {boolean} */ holds) =>
    html("li", { class: holds ? "tag holds" : "tag" }, holds ? name : `not ${name}`);
  const tags = [
    ...classes.map((name) => tag(name, true)),
    ...broken.map((it) => tag(it.class, false)),
  ];
  const meaning =
    complexity === "P"
      ? "Whether a network of them has a solution can be decided in polynomial time."
      : "They lie in none of the six easy classes, so solving their networks is as hard as SAT.";
  return section(
    `The allowed relations are ${complexity === "P" ? "in P" : "NP-complete"}`,
    html("p", {}, meaning, ` Their clone in Post’s lattice is ${clone}.`),
    html("ul", { class: "classes", "aria-label": "Classes" }, tags),
  );
}
