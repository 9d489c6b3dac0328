// Where a dropped file goes, and text that is pasted outside any field.

import { button, html } from "./dom.js";

/** @typedef {{ file: (file: File) => void, text: (text: string) => void }} Taker */

/** @type {WeakMap<Element, Taker>} */
const takers = new WeakMap();

/**
 * Lets a file be dropped on `target`, and returns a button that chooses one.
 * @param {HTMLElement} target
 * @param {Taker} taker
 */
export function acceptFiles(target, taker) {
  target.classList.add("drop-target");
  takers.set(target, taker);
  const picker = html("input", { type: "file", hidden: true });
  // The question changes when the file is taken, and not before.
  picker.addEventListener("input", (event) => event.stopPropagation());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Emptied, so that the same file can be chosen again after it was edited.
    picker.value = "";
    if (file) taker.file(file);
  });
  return [button("Choose a file…", () => picker.click()), picker];
}

/** A file may be dropped anywhere, and never replaces the page. */
export function routeDrops() {
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    highlight(targetNear(event.target));
  });
  addEventListener("dragleave", () => highlight(undefined));
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    highlight(undefined);
    const file = event.dataTransfer?.files[0];
    if (file) takerNear(event.target)?.file(file);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const isField = target instanceof Element && target.matches("textarea, [type=text]");
    const text = clipboardData?.getData("text/plain");
    if (text && !(isField && target.checkVisibility())) takerNear(target)?.text(text);
  });
}

/**
 * The target that a place belongs to. A fold's heading belongs to the one within it, and any other
 * stray place to the view's first.
 * @param {EventTarget | null} place
 */
function targetNear(place) {
  const element = place instanceof Element ? place : undefined;
  const own = element?.closest(".drop-target");
  const folded = element?.closest("details")?.querySelector(".drop-target");
  return own ?? folded ?? document.querySelector(".drop-target") ?? undefined;
}

/** @param {EventTarget | null} place */
function takerNear(place) {
  const target = targetNear(place);
  return target && takers.get(target);
}

/** @param {Element | undefined} target */
function highlight(target) {
  document.querySelector(".dragged-over")?.classList.remove("dragged-over");
  const shown = target?.checkVisibility() ? target : target?.closest("details, .input");
  shown?.classList.add("dragged-over");
}

/** @param {DragEvent} event */
function carriesFiles(event) {
  return event.dataTransfer?.types.includes("Files") ?? false;
}
