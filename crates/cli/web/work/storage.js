// Keeps each view's work in this browser.
//
// It is written twice: for this tab, so that a reload never brings another tab's work, and for
// good, which a new tab starts from.

import { VERSION, only } from "./draft.js";

/** @import { Draft } from "./draft.js" */

/**
 * The input as it was before a step, such as "the example".
 * @typedef {{ label: string, draft: Draft }} Step
 */

/** @typedef {{ draft: Draft, undo: Step[], redo: Step[] }} Kept */

/** Even to name one throws, where the user has turned storage off. */
const STORES = [() => sessionStorage, () => localStorage];

/**
 * @param {string} view
 * @returns {Kept | undefined}
 */
export function load(view) {
  const read = (/** @type {() => Storage} */ store) =>
    attempt(() => tidied(JSON.parse(store().getItem(keyOf(view)) ?? "")));
  return STORES.map(read).find(Boolean);
}

/**
 * Returns whether there was room for the draft. The steps go first if there is not for all.
 * @param {string} view
 * @param {Kept} kept
 */
export function store(view, kept) {
  const write = (/** @type {Kept} */ content) => {
    const text = JSON.stringify(tidied(content));
    for (const store of STORES) store().setItem(keyOf(view), text);
    return true;
  };
  const isStored = [kept, { ...kept, undo: [], redo: [] }].some((it) => attempt(() => write(it)));
  // An older draft must not come back as if it were the last.
  if (!isStored) erase(view);
  return isStored;
}

/** @param {string} view */
export function erase(view) {
  for (const store of STORES) attempt(() => store().removeItem(keyOf(view)));
}

/** @param {string} view */
function keyOf(view) {
  return `hardnut/${VERSION}/${view.replace("#", "")}`;
}

/**
 * Throws unless it has the shape that it should.
 * @param {Kept} kept
 * @returns {Kept}
 */
function tidied({ draft, undo, redo }) {
  const step = (/** @type {Step} */ { label, draft }) => ({ label, draft: only(draft) });
  return { draft: only(draft), undo: undo.map(step), redo: redo.map(step) };
}

/**
 * @template Result
 * @param {() => Result} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
