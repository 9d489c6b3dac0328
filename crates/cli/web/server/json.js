// JSON whose numbers keep all their digits, in both directions.

/**
 * A number from the server. It is a string of its digits wherever a double might change them.
 * @typedef {number | string} Exact
 */

const DIGITS_OF_A_DOUBLE = 15;

/** @type {JSON & { rawJSON?: (text: string) => unknown }} */
const json = JSON;

/** Whether this browser gives access to the source text of JSON numbers. */
export const keepsNumbersExact = json.rawJSON !== undefined;

/** @param {string} text */
export function parseExactly(text) {
  /** @type {(key: string, value: unknown, context?: { source?: string }) => unknown} */
  const revive = (_key, value, { source = "" } = {}) => {
    if (typeof value !== "number") return value;
    return source.length <= DIGITS_OF_A_DOUBLE && String(value) === source ? value : source;
  };
  return JSON.parse(text, revive);
}

/**
 * What is written as a JSON number, though it may be held as a string.
 * @param {Exact | null} [amount]
 */
export function asNumber(amount = null) {
  return json.rawJSON?.(String(amount));
}

/**
 * Writes each bigint as a JSON number.
 * @param {unknown} document
 */
export function stringifyExactly(document) {
  return JSON.stringify(document, (_key, value) =>
    typeof value === "bigint" ? json.rawJSON?.(String(value)) : value,
  );
}
