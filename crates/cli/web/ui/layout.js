// Ways to lay out a view's input.

import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Field } from "./fields.js" */

/**
 * Fields side by side, as many as fit.
 * @param {Field[]} fields
 */
export function fieldRow(fields) {
  const elements = fields.map((field) => field.element);
  return html("div", { class: "fields" }, elements);
}

/**
 * What most users can do without, folded away.
 * @param {string} summary
 * @param {Child[]} children
 */
export function folded(summary, ...children) {
  return html("details", {}, html("summary", {}, summary), ...children);
}

/**
 * Samples of a notation, each with its meaning.
 * @param {string[][]} entries
 */
export function glossary(entries) {
  const items = entries.map(([sample, meaning]) => [
    html("dt", {}, html("code", {}, sample)),
    html("dd", {}, meaning),
  ]);
  return html("dl", { class: "rulebook" }, items);
}

/**
 * No setting may be in force unseen. A fold opens when it gains one, and says so when it is closed.
 * @param {Element} input
 * @param {{ closes?: boolean }} [manner] Whether those that hold none are closed.
 */
export function markFolds(input, { closes = false } = {}) {
  for (const fold of input.querySelectorAll("details")) {
    const controls = [...fold.querySelectorAll("input, select, textarea, .file-card")];
    if (controls.length === 0) continue;
    const isInUse = controls.some(isSet);
    const wasInUse = fold.classList.contains("in-use");
    if (closes) fold.open = isInUse;
    else if (isInUse && !wasInUse) fold.open = true;
    fold.classList.toggle("in-use", isInUse);
  }
}

/** @param {Element} control */
function isSet(control) {
  if (control.matches("[type=checkbox]")) return control.matches(":checked");
  return "value" in control ? control.value !== "" : !control.hasAttribute("hidden");
}
