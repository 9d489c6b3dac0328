// Says how the match stands and, as a hint, draws the answer of `game solve`.

import { button, html } from "../../ui/dom.js";
import { certificateExports, certify, exportButtons } from "../../ui/exports.js";
import { remark, section, verdict } from "../../ui/prose.js";
import { scroller } from "../../ui/table.js";
import { capitalised, counted, grouped } from "../../ui/words.js";
import { isDomino } from "./spots.js";

/** @import { Question } from "../../server/ask.js" */
/** @import { Exact } from "../../server/json.js" */
/** @import { Match, Move } from "./match.js" */

/**
 * @typedef {object} Columns
 * @property {{ label: string, value: Exact, bits: string }[]} rows
 * @property {Exact} modulus
 * @property {number[]} sums
 */

/**
 * @typedef {object} Solved
 * @property {"win" | "loss" | "draw" | "unknown"} outcome
 * @property {Exact | null} grundy
 * @property {Move[]} winning_moves
 * @property {boolean} more_moves
 * @property {{ steps: string[], columns: Columns | null, conclusion: string } | null} reason
 * @property {boolean} complete
 */

const MOST_BINARY_ROWS = 50;

/**
 * How things stand, without giving away who should win.
 * @param {Match} match
 */
export function standing(match) {
  const { now, isUsersTurn } = match;
  if (now.result !== null) {
    const why = isUsersTurn ? "You have no move left" : "The opponent has no move left";
    const meaning = `${why}, and a player with no move ${now.result === "win" ? "wins" : "loses"}.`;
    return verdict(hasUserWon(match) ? "good" : "bad", winner(match), meaning);
  }
  return isUsersTurn
    ? verdict("plain", "Your move", "If you slip once, the opponent will not give the win back.")
    : verdict("open", "The opponent was stopped", "It had not found its move. Ask again, or undo.");
}

/**
 * The line under the board, which on a phone is all that is in sight.
 * @param {Match} match
 */
export function statusOf(match) {
  const { reply, result, moves } = match.now;
  const prompt = moves.some(isDomino) ? "Your move: click two squares." : "Your move.";
  const next = result === null ? match.isUsersTurn && prompt : `${winner(match)}.`;
  return [reply && `Opponent: ${reply.text}.`, next].filter(Boolean).join(" ");
}

/** @param {Match} match One that is over. */
function hasUserWon({ now, isUsersTurn }) {
  return (now.result === "win") === isUsersTurn;
}

/** @param {Match} match One that is over. */
function winner(match) {
  return hasUserWon(match) ? "You win" : "The opponent wins";
}

/**
 * @param {Solved} solved
 * @param {Question} question
 * @param {(move: Move) => void} play
 */
export function hints(solved, question, play) {
  const { outcome, winning_moves: moves, more_moves: hasMore, reason } = solved;
  const proof = certificateExports((ask) => certify(question, ask, { outcome }));
  const title = hasMore ? "Some winning moves" : counted(moves.length, "winning move");
  return [
    prospects(solved),
    moves.length > 0 &&
      section(solved.complete ? title : "Some winning moves", moveButtons(moves, play)),
    reason !== null &&
      section(
        "Why",
        reason.steps.map((step) => html("p", {}, step)),
        reason.columns && binaryColumns(reason.columns),
        html("p", {}, reason.conclusion),
      ),
    outcome !== "unknown" && exportButtons(proof),
  ];
}

/**
 * @param {Move[]} moves
 * @param {(move: Move) => void} play
 */
export function moveButtons(moves, play) {
  const buttons = moves.map((move) => button(capitalised(move.text), () => play(move)));
  return html("div", { class: "buttons" }, buttons);
}

/** @param {Match} match */
export function history({ turns }) {
  const items = turns
    .filter(({ played, reply }) => played ?? reply)
    .map(({ played, reply }) =>
      html("li", {}, html("b", {}, played ? "You" : "Opponent"), " ", (played ?? reply)?.text),
    );
  return items.length > 0 && section("Moves so far", html("ol", { class: "history" }, items));
}

/** @param {Solved} solved */
function prospects({ outcome, grundy }) {
  const value = grundy !== null && ` The position’s Grundy value is ${grouped(grundy)}.`;
  switch (outcome) {
    case "win":
      return verdict("good", "You can win", "The right move wins against any reply.", value);
    case "loss":
      return verdict("bad", "You cannot win", "Every move loses to perfect play.", value);
    case "draw":
      return verdict("plain", "It is a draw", "Neither player can force a win.");
    default:
      return verdict("open", "Who wins is not known", "The search was cut short.");
  }
}

/** @param {Columns} columns */
function binaryColumns({ rows, modulus, sums }) {
  /** @type {(label: string, value: string, digits: (string | number)[]) => HTMLElement} */
  const line = (label, value, digits) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      html("td", { class: "value" }, value),
      digits.map((digit, column) =>
        html("td", { class: sums[column] > 0 && "odd", "data-digit": digit }, digit),
      ),
    );
  const shown = rows.slice(0, MOST_BINARY_ROWS);
  const body = shown.map(({ label, value, bits }) => line(label, grouped(value), [...bits]));
  const foot = line(modulus === 2 ? "XOR" : `ones mod ${modulus}`, "", sums);
  const table = [html("tbody", {}, body), html("tfoot", {}, foot)];
  return [
    scroller("Binary columns", html("table", { class: "binary" }, table)),
    rows.length > shown.length && remark(`The sums take in all ${grouped(rows.length)} rows.`),
  ];
}
