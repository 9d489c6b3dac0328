// The parts that answers are written in.

import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * The answer in one line, and what it means. The tone is `open` when nothing is proved yet.
 * @param {"good" | "bad" | "open" | "plain"} tone
 * @param {string} headline
 * @param {Child[]} meaning
 */
export function verdict(tone, headline, ...meaning) {
  const words = [html("h2", {}, headline), html("p", {}, ...meaning)];
  return html("div", { class: `verdict ${tone}` }, words);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return html("div", { class: "section" }, html("h3", {}, title), ...children);
}

/** @param {Child[]} children */
export function remark(...children) {
  return html("p", { class: "hint" }, ...children);
}

/**
 * What the command would print on standard error, such as how it read a file.
 * @param {string[]} lines
 */
export function notes(lines) {
  const items = lines.map((line) => html("li", {}, line));
  return items.length > 0 && html("ul", { class: "notes", "aria-label": "Notes" }, items);
}

/**
 * Says what a chart's colours mean.
 * @param {[swatchClass: string, meaning: string][]} entries
 */
export function legend(entries) {
  const items = entries.map(([kind, meaning]) =>
    html("li", {}, html("span", { class: `swatch ${kind}` }), meaning),
  );
  return html("ul", { class: "legend", "aria-hidden": "true" }, items);
}
