// Draws one part of a position, as rows of spots.

import { joinByArrowKeys } from "../../ui/arrow-keys.js";
import { html } from "../../ui/dom.js";
import { remark } from "../../ui/prose.js";
import { capitalised, counted, grouped } from "../../ui/words.js";

/** @import { Cell, Graph, Grid, Heaps, Picture } from "./match.js" */

/**
 * Makes the button for a token or a square. Rows and columns count from 1.
 * @typedef {(row: number, column: number, label: string) => HTMLElement} MakeSpot
 */

const MOST_TOKENS = 48;
const MOST_HEAPS = 50;

/**
 * @param {Picture} picture
 * @param {Picture | undefined} before The picture one move ago.
 * @param {MakeSpot} makeSpot
 */
export function drawPicture(picture, before, makeSpot) {
  switch (picture.kind) {
    case "heaps":
      return drawHeaps(picture, before, makeSpot);
    case "grid":
      return drawGrid(picture, makeSpot);
    case "words":
      return html("p", { class: "in-words" }, picture.text);
    case "graph":
      return listEdges(picture);
  }
}

/** @param {Graph} graph */
function listEdges({ vertices, edges, directed, marked }) {
  const name = (/** @type {number} */ vertex) =>
    html(vertex === marked ? "mark" : "span", {}, vertices[vertex]);
  const joined = new Set(edges.flat());
  const items = [
    ...edges.map(([from, to]) => html("li", {}, name(from), directed ? " → " : " – ", name(to))),
    ...vertices.map((_, vertex) => !joined.has(vertex) && html("li", {}, name(vertex))),
  ];
  return html("ul", { class: "edges" }, items);
}

/**
 * @param {Heaps} heaps
 * @param {Picture | undefined} before
 * @param {MakeSpot} makeSpot
 */
function drawHeaps({ noun, sizes, caption }, before, makeSpot) {
  const earlier = before?.kind === "heaps" && before.sizes.length === sizes.length && before.sizes;
  const tokens = sizes.slice(0, MOST_HEAPS).map((size, index) => {
    const length = Number(size) <= MOST_TOKENS ? Number(size) : 0;
    return Array.from({ length }, (_, place) =>
      makeSpot(index + 1, place + 1, `${noun} ${index + 1}, token ${place + 1} of ${size}`),
    );
  });
  joinByArrowKeys(tokens);
  const rows = tokens.map((row, index) => {
    const wasDrawn = earlier && Number(earlier[index]) <= MOST_TOKENS;
    const length = wasDrawn ? Number(earlier[index]) - Number(sizes[index]) : 0;
    const justTaken = Array.from({ length }, () => html("span", { class: "taken" }));
    return html(
      "div",
      { class: "heap" },
      html("span", { class: "heap-name" }, `${capitalised(noun)} ${index + 1}`),
      html("b", {}, grouped(sizes[index])),
      html("div", { class: "tokens" }, row, justTaken),
    );
  });
  const unseen = sizes.length - rows.length;
  const rest = unseen > 0 && remark(`And ${counted(unseen, `more ${noun}`)}.`);
  return html("div", { class: "heaps" }, rows, rest, caption !== null && remark(caption));
}

/**
 * @param {Grid} grid
 * @param {MakeSpot} makeSpot
 */
function drawGrid({ cells }, makeSpot) {
  const squares = cells.map((line, row) =>
    line.map((cell, column) => {
      const label = `row ${row + 1}, column ${column + 1}${description(cell)}`;
      const square = makeSpot(row + 1, column + 1, label);
      square.classList.add(holdsNuts(cell) ? "nuts" : String(cell));
      if (holdsNuts(cell)) square.append(html("span", {}, cell));
      return square;
    }),
  );
  joinByArrowKeys(squares);
  const rows = squares.map((row) => html("div", {}, row));
  return html("div", { class: "squares" }, rows);
}

/** @param {Cell} cell */
function holdsNuts(cell) {
  return cell !== "free" && cell !== "gone" && cell !== "poison";
}

/** @param {Cell} cell */
function description(cell) {
  if (holdsNuts(cell)) return `, ${counted(cell, "nut")}`;
  return cell === "free" ? "" : `, ${cell}`;
}

/**
 * The squares, as rows and columns from 1, that are in `before` and no longer in `after`. A bar
 * that has shrunk is lined up by its poison, or else by its top left corner.
 * @param {Grid} before
 * @param {Grid} after
 */
export function squaresLost(before, after) {
  const [from, to] = [before, after].map(({ cells }) => {
    const row = cells.findIndex((line) => line.includes("poison"));
    return row < 0 ? [0, 0] : [row, cells[row].indexOf("poison")];
  });
  return before.cells.flatMap((line, row) =>
    line.flatMap((cell, column) => {
      const later = after.cells[row - from[0] + to[0]]?.[column - from[1] + to[1]] ?? "gone";
      return cell !== "gone" && later === "gone" ? [[row + 1, column + 1]] : [];
    }),
  );
}
