// Draws the answer of `gadget encode`.

import { html } from "../../ui/dom.js";
import { drawing } from "../../ui/drawing.js";
import { certificateExports, certificateIn, exportButtons, readyFile } from "../../ui/exports.js";
import { notes, remark, verdict } from "../../ui/prose.js";
import { counted, grouped } from "../../ui/words.js";

/** @import { Reply } from "../../server/ask.js" */

/**
 * @typedef {object} Minimised
 * @property {"cnf" | "dnf"} form
 * @property {number[][]} clauses
 * @property {number[][]} terms
 * @property {{ name: string }[]} outputs
 * @property {string[]} variables
 * @property {boolean} minimal
 * @property {number} lower_bound
 * @property {boolean} fewest_literals
 */

export const MAP = "karnaugh.svg";

/** About a screenful. */
const LONGEST_SHOWN = 3000;

/** @param {Reply<Minimised>} reply */
export function minimisedAnswer(reply) {
  const { answer, formats, outputs } = reply;
  // Its first line is a comment that says what the headline does.
  const formula = formats.expression.replace(/^#.*\n/, "").trim();
  const isCut = formula.length > LONGEST_SHOWN;
  const picture = { alt: "The Karnaugh map, with a ring round each group", fileName: MAP };
  return [
    headline(answer),
    html("pre", { class: "formula" }, formula.slice(0, LONGEST_SHOWN), isCut && "…"),
    isCut && remark("The download has all of it."),
    MAP in outputs ? drawing(outputs[MAP], picture) : remark("It is too large for a Karnaugh map."),
    exportButtons([
      readyFile("Download formula", "formula.txt", formats.expression),
      readyFile("Download PLA", "function.pla", formats.pla),
      readyFile("Download LaTeX", "formula.tex", formats.latex),
      ...certificateExports(async () => certificateIn(reply)),
    ]),
    notes(reply.notes),
  ];
}

/** @param {Minimised} answer */
function headline({ form, terms, clauses, outputs, minimal, lower_bound, fewest_literals }) {
  const parts = form === "dnf" ? terms : clauses;
  const size = counted(parts.length, form === "dnf" ? "term" : "clause");
  const title = outputs.length > 1 ? `${size} for ${outputs.length} outputs` : size;
  if (!minimal) {
    const bound = `It is right on every row. The fewest are at least ${grouped(lower_bound)}.`;
    return verdict("open", `${title} so far`, bound);
  }
  const literals = counted(parts.flat().length, "literal");
  const length = fewest_literals && ` Of that size, none has fewer than its ${literals}.`;
  return verdict("good", title, "It is proved that no fewer will do.", length);
}
