/** How far each key moves, in rows and columns. */
const STEPS = new Map([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
  ["Home", [0, -Infinity]],
  ["End", [0, Infinity]],
]);

/**
 * Makes rows of buttons one stop for the Tab key, within which the arrow keys move.
 * @param {HTMLElement[][]} allRows They may differ in length.
 */
export function joinByArrowKeys(allRows) {
  const rows = allRows.filter((row) => row.length > 0);
  let tabStop = rows[0]?.[0];
  rows.forEach((controls, row) =>
    controls.forEach((control, column) => {
      control.tabIndex = control === tabStop ? 0 : -1;
      control.addEventListener("focus", () => {
        if (tabStop) tabStop.tabIndex = -1;
        tabStop = control;
        control.tabIndex = 0;
      });
      control.addEventListener("keydown", (event) => {
        const step = STEPS.get(event.key);
        if (step === undefined || event.altKey || event.metaKey) return;
        event.preventDefault();
        nearest(nearest(rows, row + step[0]), column + step[1]).focus();
      });
    }),
  );
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} index
 */
function nearest(items, index) {
  return items[Math.max(0, Math.min(index, items.length - 1))];
}
