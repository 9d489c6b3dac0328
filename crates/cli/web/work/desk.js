import { button, html, refill } from "../ui/dom.js";
import { isSame, only } from "./draft.js";
import { linkTo, readLink } from "./link.js";
import { erase, load, store } from "./storage.js";

/** @import { Draft } from "./draft.js" */
/** @import { Loss } from "./events.js" */
/** @import { Step } from "./storage.js" */

/** @typedef {Draft & { title: string }} Example */

/**
 * @typedef {object} Editor
 * @property {() => Draft} save
 * @property {(draft: Draft) => void} restore
 * @property {string[]} [preferences] The keys that an example leaves as they are.
 */

/** Each is a whole draft, and a browser stores about 5 MB. */
const MOST_STEPS = 30;
/** The label of the step that brings back what was forgotten. That one is never stored. */
const FORGETTING = "forgetting";

/** Looks after one view's input: it keeps it, undoes its losses, forgets it and links to it. */
export class Desk {
  #view;
  #editor;
  #examples;

  /**
   * As it was after the last change.
   * @type {Draft}
   */
  #draft = {};
  /** @type {Step[]} */
  #undo = [];
  /** @type {Step[]} */
  #redo = [];
  /**
   * The control whose keystrokes belong to the last step.
   * @type {EventTarget | null}
   */
  #typingIn = null;

  #undoButton = button("Undo", () => this.#travel(this.#undo, this.#redo), { class: "undo" });
  #redoButton = button("Redo", () => this.#travel(this.#redo, this.#undo));
  #status = html("span", { class: "status" });
  #forgetButton = button("Forget", () => this.#forget());
  #notice = html("div", { class: "notice", role: "status" });
  bar = html(
    "div",
    { class: "desk", role: "group", "aria-label": "Your work" },
    [this.#undoButton, this.#redoButton, this.#status, this.#forgetButton],
    button("Copy link", () => this.#offerLink()),
    this.#notice,
  );
  exampleButtons;

  /**
   * @param {string} view Its address, such as `#cover`.
   * @param {Editor} editor
   * @param {Example[]} examples It opens on the first, unless something was kept.
   */
  constructor(view, editor, examples) {
    this.#view = view;
    this.#editor = editor;
    this.#examples = examples.map((example) => only(example, (key) => key !== "title"));
    this.exampleButtons = examples.map(({ title }, index) =>
      button(title, () => this.#replace("the example", this.#example(index))),
    );
  }

  /** @param {HTMLElement} element The input, whose events it is to follow. */
  open(element) {
    element.addEventListener("beforeloss", (event) => {
      const { label, isTyping } = /** @type {CustomEvent<Loss>} */ (event).detail;
      if (event.target !== this.#typingIn) this.#remember(label);
      this.#typingIn = isTyping ? event.target : null;
    });
    element.addEventListener("input", ({ target }) => {
      if (target !== this.#typingIn) this.#typingIn = null;
    });
    for (const type of ["input", "change"]) element.addEventListener(type, () => this.#keep());

    const kept = load(this.#view);
    this.#undo = kept?.undo ?? [];
    this.#redo = kept?.redo ?? [];
    this.#editor.restore(kept?.draft ?? this.#examples[0]);
    this.#draft = this.#editor.save();
    this.#draw(kept && true);
  }

  /** @param {string} query */
  followLink(query) {
    const linked = readLink(query);
    if ("obstacle" in linked) refill(this.#notice, linked.obstacle);
    else this.#replace("the link", linked.draft);
  }

  /** @param {number} index */
  #example(index) {
    return { ...only(this.#draft, (key) => this.#isPreference(key)), ...this.#examples[index] };
  }

  /** @param {string} key */
  #isPreference(key) {
    return this.#editor.preferences?.includes(key) ?? false;
  }

  /** Negative once the input is the user's own. */
  #shownExample() {
    return this.#examples.findIndex((_, index) => isSame(this.#example(index), this.#draft));
  }

  /**
   * @param {string} label
   * @param {Draft} draft
   */
  #replace(label, draft) {
    // So one step leads back to the user's own input, however many examples were tried since.
    if (this.#shownExample() < 0 && !isSame(draft, this.#draft)) this.#remember(label);
    this.#show(draft);
  }

  /** @param {string} label */
  #remember(label) {
    this.#undo = [...this.#undo, { label, draft: this.#draft }].slice(-MOST_STEPS);
    this.#redo = [];
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #travel(from, to) {
    const step = from.pop();
    if (step === undefined) return;
    to.push({ label: step.label, draft: this.#draft });
    this.#show(step.draft);
  }

  #forget() {
    this.#undo = [{ label: FORGETTING, draft: this.#draft }];
    this.#redo = [];
    this.#show(this.#examples[0]);
  }

  /** @param {Draft} draft */
  #show(draft) {
    this.#typingIn = null;
    this.#editor.restore(draft);
    this.#draft = this.#editor.save();
    this.#store();
  }

  #keep() {
    const draft = this.#editor.save();
    if (isSame(draft, this.#draft)) return;
    this.#draft = draft;
    this.#store();
  }

  #store() {
    const undo = this.#undo.filter(({ label }) => label !== FORGETTING);
    const isFresh = undo.length + this.#redo.length === 0 && isSame(this.#draft, this.#examples[0]);
    if (isFresh) erase(this.#view);
    const kept = { draft: this.#draft, undo, redo: this.#redo };
    this.#draw(isFresh ? undefined : store(this.#view, kept));
  }

  /** @param {boolean | undefined} isKept Undefined if there is nothing to keep. */
  #draw(isKept) {
    const focused = document.activeElement;
    const lastStep = this.#undo.at(-1);
    this.#undoButton.hidden = lastStep === undefined;
    this.#undoButton.textContent = `Undo ${lastStep?.label ?? ""}`;
    this.#redoButton.hidden = this.#redo.length === 0;
    this.#forgetButton.hidden = !isKept;
    this.#status.textContent = isKept ? "Kept in this browser" : "";
    const warning = "This browser has no room for your input, so a reload would lose it.";
    refill(this.#notice, isKept === false && warning);
    const shown = this.#shownExample();
    for (const [index, each] of this.exampleButtons.entries()) {
      each.ariaCurrent = index === shown ? "true" : null;
    }
    if (focused instanceof HTMLElement && focused.hidden && this.bar.contains(focused)) {
      (lastStep ? this.#undoButton : this.#redoButton).focus();
    }
  }

  async #offerLink() {
    const offer = linkTo(this.#view, this.#draft);
    if ("obstacle" in offer) return refill(this.#notice, offer.obstacle);
    const attributes = { type: "text", readonly: true, value: offer.link, "aria-label": "Link" };
    const field = html("input", attributes);
    refill(this.#notice, field);
    field.select();
    // There is no clipboard without HTTPS, and then the link is copied from its field.
    const copying = navigator.clipboard?.writeText(offer.link);
    copying?.then(
      () => field.after("Copied"),
      () => undefined,
    );
  }
}
