// The files that were dropped. They stay in memory, and a draft has only a ticket for each.

/**
 * @typedef {object} Held
 * @property {string} name
 * @property {number} size
 * @property {File} [file] A reload loses it.
 * @property {string} [text] Its content, if that is shown for editing.
 */

const FILE_KEY = "/file";

/** @type {Map<string, Held>} */
const files = new Map();

/**
 * Returns its ticket.
 * @param {File} file
 * @param {string} [text]
 */
export function hold(file, text) {
  const { name, size } = file;
  // Chance tells it from a file of the same name that was held before a reload.
  const ticket = [...crypto.getRandomValues(new Uint32Array(1)), size, name].join("/");
  files.set(ticket, { name, size, file, text });
  return ticket;
}

/**
 * @param {string} ticket
 * @returns {Held}
 */
export function held(ticket) {
  const [, size, name = "the file"] = ticket.split("/");
  return files.get(ticket) ?? { name, size: Number(size) };
}

/**
 * Where a draft has the ticket that stands in for the text under `key`.
 * @param {string} key
 */
export function fileKey(key) {
  return key + FILE_KEY;
}

/** @param {string} key */
export function isFileKey(key) {
  return key.endsWith(FILE_KEY);
}
