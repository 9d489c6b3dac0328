// A spot is a token or a square. Moves are made by clicking the spots that they touch.

/** @import { Move } from "./match.js" */

/**
 * All count from 1. For a token, `row` is its heap and `column` its place in the heap.
 * @param {number} part
 * @param {number} row
 * @param {number} column
 */
export function spotAt(part, row, column) {
  return `${part}:${row},${column}`;
}

/**
 * In a heap, a move touches the first token after each run that it leaves.
 * @param {Move} move
 */
export function spotsOf({ part, touches }) {
  return touches.flatMap((touch) => {
    if (touch.kind === "cell") return [spotAt(part, touch.row, touch.column)];
    if (touch.kind !== "heap") return [];
    const runs = touch.leaves.length > 0 ? touch.leaves : [0];
    return runs.map((left) => spotAt(part, touch.heap, Number(left) + 1));
  });
}

/**
 * Whether a move covers several squares, each of which must be clicked.
 * @param {Move} move
 */
export function isDomino({ touches }) {
  return touches.filter((touch) => touch.kind === "cell").length > 1;
}

/** @param {Move[]} moves */
export function movesBySpot(moves) {
  /** @type {Map<string, Move[]>} */
  const bySpot = new Map();
  for (const move of moves) {
    for (const spot of new Set(spotsOf(move)))
      bySpot.set(spot, [...(bySpot.get(spot) ?? []), move]);
  }
  return bySpot;
}
