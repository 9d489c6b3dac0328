// A view's input as plain text, which is what is stored, undone and linked to.

/**
 * Stored drafts and links outlive this code, so a key may never change its meaning.
 * @typedef {Record<string, string | undefined>} Draft
 */

/** Of links and of what is stored. See docs/formats.md. */
export const VERSION = "1";

/**
 * An empty text is as good as none.
 * @param {Draft} draft
 * @returns {[key: string, text: string][]}
 */
export function entriesOf(draft) {
  return Object.entries(draft).flatMap(([key, text]) =>
    typeof text === "string" && text !== "" ? [[key, text]] : [],
  );
}

/**
 * Whether `whole` has all that `part` has.
 * @param {Draft} part
 * @param {Draft} whole
 */
export function isPartOf(part, whole) {
  return entriesOf(part).every(([key, text]) => whole[key] === text);
}

/**
 * @param {Draft} one
 * @param {Draft} other
 */
export function isSame(one, other) {
  return isPartOf(one, other) && isPartOf(other, one);
}

/**
 * Without its empty texts, and with only the keys that are wanted.
 * @param {Draft} draft
 * @param {(key: string) => boolean} [isWanted]
 * @returns {Draft}
 */
export function only(draft, isWanted = () => true) {
  return Object.fromEntries(entriesOf(draft).filter(([key]) => isWanted(key)));
}
