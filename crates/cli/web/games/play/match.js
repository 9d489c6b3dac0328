// One game against the server. It keeps the turns; the server knows the rules and keeps nothing.

/** @import { Ask, Question, Reply, Upload } from "../../server/ask.js" */
/** @import { Exact } from "../../server/json.js" */

/** @typedef {"free" | "gone" | "poison" | Exact} Cell */
/** @typedef {{ kind: "grid", cells: Cell[][] }} Grid */
/** @typedef {{ kind: "heaps", noun: string, sizes: Exact[], caption: string | null }} Heaps */
/** @typedef {Grid | Heaps | Graph | { kind: "words", text: string }} Picture */

/**
 * @typedef {object} Graph
 * @property {"graph"} kind
 * @property {string[]} vertices
 * @property {[number, number][]} edges
 * @property {boolean} directed
 * @property {number | null} marked The vertex that holds the token, or is the ground.
 */

/**
 * @typedef {{ kind: "heap", heap: number, leaves: Exact[] }
 *   | { kind: "cell", row: number, column: number }
 *   | { kind: "vertex" | "edge" }} Touch
 */

/** @typedef {{ text: string, to: string[], part: number, touches: Touch[] }} Move */

/**
 * The answer of `game position`.
 * @typedef {object} Shown
 * @property {Move | null} played
 * @property {Move | null} reply
 * @property {string[]} position
 * @property {boolean} misere
 * @property {{ position: string[], picture: Picture }[]} parts
 * @property {"win" | "loss" | null} result For the player to move, once the game is over.
 * @property {Move[]} moves
 * @property {boolean} more_moves
 * @property {boolean} [isPass] The page's own mark on a turn that the user gave away.
 */

const MOST_MOVES = 1000;
const PASS = "pass";

export class Match {
  #files;

  /**
   * @param {Shown} start
   * @param {Record<string, Upload>} files
   */
  constructor(start, files) {
    /** The start, and the position after each move. */
    this.turns = [start];
    this.#files = files;
  }

  /**
   * @param {Ask} ask
   * @param {{ position: string[], misere: unknown }} request
   * @param {Record<string, Upload>} files
   */
  static async start(ask, request, files) {
    /** @type {Reply<Shown>} */
    const reply = await ask(positionQuestion(request, files));
    return new Match(reply.answer, files);
  }

  get now() {
    return this.turns[this.turns.length - 1];
  }

  get isUsersTurn() {
    return !isUsers(this.now);
  }

  get awaitsOpponent() {
    return !this.isUsersTurn && this.now.result === null;
  }

  /** A line for each turn. The user and the opponent take them in turn. */
  record() {
    const turns = this.turns.slice(1);
    return turns.map(({ played, reply }) => (played ?? reply)?.text ?? PASS).join("\n");
  }

  /**
   * The opponent's moves are replayed too, since it might not choose the same again.
   * @param {Ask} ask
   * @param {string} record
   */
  async replay(ask, record) {
    for (const line of record.split("\n").filter(Boolean)) {
      if (line === PASS) {
        this.pass();
        continue;
      }
      const shown = await this.#show(ask, { position: this.now.position, move: line });
      this.turns.push(this.isUsersTurn ? shown : { ...shown, played: null, reply: shown.played });
    }
  }

  /** Gives the user's turn to the opponent. */
  pass() {
    if (!this.isUsersTurn || this.now.result !== null) return;
    this.turns.push({ ...this.now, played: null, reply: null, isPass: true });
  }

  /**
   * @param {Ask} ask
   * @param {string} move
   */
  async play(ask, move) {
    this.turns.push(await this.#show(ask, { position: this.now.position, move }));
  }

  /**
   * Changes nothing if the opponent is stopped before it has found a move.
   * @param {Ask} ask
   */
  async letOpponentMove(ask) {
    const shown = await this.#show(ask, { position: this.now.position, reply: true });
    if (shown.reply) this.turns.push(shown);
  }

  /** Goes back to before the user's last move or pass. */
  undo() {
    const lastOwn = this.turns.findLastIndex(isUsers);
    this.turns.length = Math.max(lastOwn, 1);
  }

  /**
   * What the part in which `move` is made would look like after it.
   * @param {Ask} ask
   * @param {Move} move
   */
  async foresee(ask, move) {
    const shown = await this.#show(ask, { position: move.to, moves: 0 });
    return shown.parts[move.part - 1].picture;
  }

  /** @returns {Question} */
  whoWins() {
    return { command: "game solve", request: { position: this.now.position }, files: this.#files };
  }

  /**
   * @param {Ask} ask
   * @param {Record<string, unknown>} request
   */
  async #show(ask, request) {
    /** @type {Reply<Shown>} */
    const reply = await ask(positionQuestion(request, this.#files));
    return reply.answer;
  }
}

/** @param {Shown} turn */
function isUsers({ played, isPass = false }) {
  return played !== null || isPass;
}

/**
 * @param {Record<string, unknown>} request
 * @param {Record<string, Upload>} files
 */
function positionQuestion(request, files) {
  return { command: "game position", request: { moves: MOST_MOVES, ...request }, files };
}
