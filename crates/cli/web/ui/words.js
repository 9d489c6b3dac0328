// Numbers and lists as they read in a sentence.

/** @import { Exact } from "../server/json.js" */

/**
 * With commas between the thousands, and no digit changed.
 * @param {Exact | bigint} number
 */
export function grouped(number) {
  return String(number).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/**
 * Writes amounts with as many decimals as the finest of `amounts` needs. Money never has just one.
 * @param {(Exact | null)[]} amounts
 * @returns {(amount: Exact) => string}
 */
export function evenDecimals(amounts) {
  const decimalsOf = (/** @type {Exact | null} */ amount) => String(amount).split(".")[1] ?? "";
  const finest = amounts.map(decimalsOf).reduce((most, { length }) => Math.max(most, length), 0);
  const places = finest === 1 ? 2 : finest;
  return (amount) => {
    const decimals = decimalsOf(amount).padEnd(places, "0");
    return [String(amount).split(".")[0], decimals].filter(Boolean).join(".");
  };
}

/**
 * @param {Exact} count
 * @param {string} noun
 * @param {string} [plural]
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/**
 * As in "a, b and c", or "a, b and 7 more".
 * @param {string[]} names
 */
export function listed(names, most = 8) {
  const fits = names.length <= most + 1;
  const shown = fits ? names : [...names.slice(0, most), `${grouped(names.length - most)} more`];
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {string} text Begins with one of our own words, never with a user's name.
 */
export function sentence(text) {
  return capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
}
