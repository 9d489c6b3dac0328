// The frame that all views share, and what ties a view's input to its answer.

import { Desk } from "../work/desk.js";
import { html } from "./dom.js";
import { markFolds } from "./layout.js";

/** @import { Editor, Example } from "../work/desk.js" */
/** @import { Draft } from "../work/draft.js" */
/** @import { AnswerPanel } from "./answer-panel.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Workings
 * @property {Child} input
 * @property {Child} [options] Lesser input, which a narrow screen shows after the answer.
 * @property {AnswerPanel} panel
 * @property {() => void} update Asks what the input says now.
 */

/**
 * @typedef {object} View
 * @property {string} title
 * @property {string} name Its class.
 * @property {string} question
 * @property {string} introduction
 * @property {Example[]} examples
 * @property {() => Workings & Editor} build
 */

/** Longer than the time between keystrokes, so that half a word draws no complaint. */
const TYPING_PAUSE_MS = 250;

/**
 * A question, a line about it, and then the input beside the answer.
 * @param {string} address
 * @param {View} view
 * @param {Child} tabs
 */
export function buildView(address, { name, question, introduction, examples, build }, tabs) {
  const work = build();
  const asking = new Asking(work);
  const editor = {
    preferences: work.preferences,
    save: () => work.save(),
    restore(/** @type {Draft} */ draft) {
      work.restore(draft);
      markFolds(workbench, { closes: true });
      asking.now();
    },
  };
  const desk = new Desk(address, editor, examples);
  const workbench = html(
    "div",
    { class: "workbench" },
    html("section", { class: "input", "aria-label": "Input" }, desk.bar, work.input),
    work.panel.element,
    work.options && html("section", { class: "options", "aria-label": "Options" }, work.options),
  );
  workbench.addEventListener("input", (event) => {
    markFolds(workbench);
    asking.after(event);
  });
  workbench.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) asking.hurry();
  });

  const heading = [html("h1", { tabindex: -1 }, question), html("p", {}, introduction)];
  const element = html(
    "div",
    { class: `view ${name}` },
    html("div", { class: "opening" }, html("div", {}, heading), tabs),
    html(
      "div",
      { class: "examples", role: "group", "aria-label": "Examples" },
      html("span", { "aria-hidden": "true" }, "Try"),
      desk.exampleButtons,
    ),
    workbench,
  );
  desk.open(workbench);
  return { element, desk };
}

/** Withdraws the answer at each change of the input, and asks again at a pause in typing. */
class Asking {
  #work;
  /** @type {number | undefined} */
  #timer;

  /** @param {Workings} work */
  constructor(work) {
    this.#work = work;
  }

  /** @param {Event} change */
  after(change) {
    if (!(change instanceof InputEvent)) return this.now();
    this.#work.panel.withdraw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.now(), TYPING_PAUSE_MS);
  }

  hurry() {
    if (this.#timer !== undefined) this.now();
  }

  now() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#work.update();
  }
}
