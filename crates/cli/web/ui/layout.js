// The frame that all views share.

import { button, html } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Field } from "./fields.js" */

/**
 * A question, a line about it, and then the input beside the answer.
 * @param {object} parts
 * @param {string} parts.name The view's class.
 * @param {string} parts.question
 * @param {string} parts.introduction
 * @param {Child} [parts.navigation]
 * @param {HTMLElement} parts.examples
 * @param {Child} parts.input
 * @param {Child} parts.answer
 * @param {Child} [parts.options] Lesser input, which a narrow screen shows after the answer.
 */
export function view({ name, question, introduction, navigation, examples, ...parts }) {
  const input = html("section", { class: "input", "aria-label": "Input" }, parts.input);
  const options =
    parts.options && html("section", { class: "options", "aria-label": "Options" }, parts.options);
  const workbench = html("div", { class: "workbench" }, input, parts.answer, options);
  for (const type of ["input", "drop"]) {
    workbench.addEventListener(type, () => markExample(examples), { capture: true });
  }
  const heading = [html("h1", { tabindex: -1 }, question), html("p", {}, introduction)];
  return html(
    "div",
    { class: `view ${name}` },
    html("div", { class: "opening" }, html("div", {}, heading), navigation),
    examples,
    workbench,
  );
}

/**
 * A button for each example. A view opens on the first.
 * @template {{ title: string }} Example
 * @param {Example[]} examples
 * @param {(example: Example) => void} open
 */
export function exampleButtons(examples, open) {
  const buttons = examples.map((example, index) => {
    const choose = () => {
      markExample(group, buttons[index]);
      open(example);
    };
    return button(example.title, choose, { "aria-current": index === 0 && "true" });
  });
  const group = html(
    "div",
    { class: "examples", role: "group", "aria-label": "Examples" },
    html("span", { "aria-hidden": "true" }, "Try"),
    buttons,
  );
  return group;
}

/**
 * @param {HTMLElement} group
 * @param {HTMLElement} [shown] None, once the input is the user's own.
 */
export function markExample(group, shown) {
  for (const each of group.querySelectorAll("button")) {
    each.ariaCurrent = each === shown ? "true" : null;
  }
}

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
