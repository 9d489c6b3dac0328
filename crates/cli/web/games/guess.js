// Asks `game guess`, and draws its answer.

import { html } from "../ui/dom.js";
import { notes, remark } from "../ui/prose.js";
import { grouped } from "../ui/words.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { Exact } from "../server/json.js" */
/** @import { AnswerPanel } from "../ui/answer-panel.js" */

/**
 * @typedef {object} Guess
 * @property {string | null} formula
 * @property {"values" | "lost" | null} about
 * @property {string[]} variables
 * @property {Exact} fitted_to
 * @property {Exact} tested_to
 */

/**
 * A guess makes a table of its own, as far as it can, so the range that is shown plays no part.
 * @param {AnswerPanel} panel
 * @param {Question} values
 */
export function guessedFormula(panel, { request: { game, term }, files }) {
  return panel.followUp("Guess a formula", async (/** @type {Ask} */ ask) => {
    /** @type {Reply<Guess>} */
    const reply = await ask({ command: "game guess", request: { game, term }, files });
    return [...drawGuess(reply.answer), notes(reply.notes)];
  });
}

/** @param {Guess} guess */
function drawGuess({ formula, about, variables, fitted_to, tested_to }) {
  if (formula === null) return [html("p", {}, "No formula was found. There may yet be one.")];
  const isOfValues = about === "values";
  const reach = `fitted up to ${grouped(fitted_to)}, and then tested up to ${grouped(tested_to)}`;
  return [
    html("p", {}, isOfValues ? "The Grundy value seems to be" : "A position seems to be lost when"),
    html("pre", { class: "formula" }, isOfValues && `g(${variables.join(", ")}) = `, formula),
    remark(`It is a guess and not a proof: it was ${reach}. Here / rounds down, and ^ is XOR.`),
  ];
}
