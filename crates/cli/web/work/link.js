// A question in the fragment of an address, which a browser sends to no server.

import { VERSION, entriesOf } from "./draft.js";
import { isFileKey } from "./held.js";

/** @import { Draft } from "./draft.js" */

/** The least that HTTP asks every program to take in an address (RFC 9110, section 4.1). */
const LONGEST_LINK = 8000;

/**
 * @param {string} view Such as `#cover`.
 * @param {Draft} draft
 * @returns {{ link: string } | { obstacle: string }}
 */
export function linkTo(view, draft) {
  const entries = entriesOf(draft);
  if (entries.some(([key]) => isFileKey(key))) {
    return { obstacle: "A link cannot carry a file. Send the file itself." };
  }
  // The version comes last, so that a link that was cut short is not taken for another question.
  const query = new URLSearchParams([...entries, ["v", VERSION]]);
  const link = new URL(`${view}?${query}`, location.href).href;
  if (link.length > LONGEST_LINK) return { obstacle: "This question is too long for a link." };
  return { link };
}

/**
 * @param {string} query What follows the question mark.
 * @returns {{ draft: Draft } | { obstacle: string }}
 */
export function readLink(query) {
  const { v: version, ...draft } = Object.fromEntries(new URLSearchParams(query));
  if (version === VERSION) return { draft };
  const cause = version ? "is of a version that this page does not know" : "was cut short";
  return { obstacle: `The link ${cause}, so it was not opened.` };
}
