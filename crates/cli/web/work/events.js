// How any part of a view tells the view's desk what happens to the input.

/** @typedef {{ label: string, isTyping: boolean }} Loss */

/**
 * Makes the change that follows one that can be undone.
 * @param {Element} element
 * @param {string} label Follows the word "Undo". It is stored, so it holds none of the user's text.
 * @param {{ isTyping?: boolean }} [manner] Keystrokes in a row make one step.
 */
export function beforeLoss(element, label, { isTyping = false } = {}) {
  const detail = { label, isTyping };
  element.dispatchEvent(new CustomEvent("beforeloss", { bubbles: true, detail }));
}

/**
 * The question has changed, as if by typing. It is kept, and asked again.
 * @param {Element} element
 */
export function questionChanged(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Something is to be kept, and the view sees to its answer itself.
 * @param {Element} element
 */
export function draftChanged(element) {
  element.dispatchEvent(new Event("change", { bubbles: true }));
}
