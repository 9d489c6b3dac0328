import { button, html, refill } from "../../ui/dom.js";
import { Inquiry } from "../../ui/inquiry.js";
import { remark } from "../../ui/prose.js";
import { capitalised } from "../../ui/words.js";
import { drawPicture, squaresLost } from "./pictures.js";
import { isDomino, movesBySpot, spotAt, spotsOf } from "./spots.js";

/** @import { Match, Move } from "./match.js" */

const MOST_CHOICES = 12;
const TYPE_IT = "There are too many moves to click them all. Type yours below.";

/** The position to click on. Which clicks make a move, it learns from the server's list. */
export class Board {
  #parts = html("div", { class: "parts", role: "group", "aria-label": "Board" });
  #caption = html("p", { class: "caption" });
  #choices = html("div", { class: "buttons", role: "group", "aria-label": "Choose a move" });
  element = html("div", { class: "board" }, this.#parts, this.#caption, this.#choices);

  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {Map<string, Move[]>} */
  #moves = new Map();
  /**
   * The first square of a domino.
   * @type {string | undefined}
   */
  #selected;
  /** @type {Move[]} */
  #winning = [];
  /**
   * The moves that have no spot to click.
   * @type {Move[]}
   */
  #unseen = [];
  #status = "";
  #foresight = new Inquiry();
  #onMove;

  /** @param {(move: Move) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#select(undefined);
    });
  }

  /**
   * @param {Match} match
   * @param {string} status
   */
  show(match, status) {
    const { now, turns } = match;
    this.#foresight.cancel();
    this.#moves = movesBySpot(match.isUsersTurn ? now.moves : []);
    this.#buttons.clear();
    const parts = now.parts.map(({ position, picture }, index) =>
      html(
        "div",
        { class: "part", "data-game": position[0] },
        now.parts.length > 1 && html("p", { class: "hint" }, position.join(" ")),
        drawPicture(picture, turns.at(-2)?.parts[index]?.picture, (row, column, label) =>
          this.#spot(match, spotAt(index + 1, row, column), label),
        ),
      ),
    );
    refill(this.#parts, parts);
    for (const { played, reply } of turns) this.#layDomino(played ?? reply, played !== null);
    this.#status = status;
    this.#winning = [];
    const isUnseen = (/** @type {Move} */ move) =>
      !spotsOf(move).some((spot) => this.#buttons.has(spot));
    this.#unseen = match.isUsersTurn ? now.moves.filter(isUnseen) : [];
    this.#select(undefined);
  }

  /** @param {Move[]} moves */
  hint(moves) {
    this.#winning = moves;
    this.#select(this.#selected);
  }

  /** Once half of a domino is down, only its winning other halves are marked. */
  #markWinning() {
    const fitting = (/** @type {string[]} */ spots) =>
      !this.#selected || spots.includes(this.#selected);
    this.#markOnly("winning", this.#winning.map(spotsOf).filter(fitting).flat());
  }

  /**
   * @param {Match} match
   * @param {string} spot
   * @param {string} place
   */
  #spot(match, spot, place) {
    const moves = this.#moves.get(spot) ?? [];
    const onlyMove = moves.length === 1 && !isDomino(moves[0]) ? moves[0] : undefined;
    const element = button(undefined, () => this.#click(match, spot), {
      class: "spot",
      "data-key": spot,
      "aria-label": onlyMove ? `${place}: ${onlyMove.text}` : place,
      "aria-disabled": moves.length === 0 && "true",
    });
    element.addEventListener("pointerenter", () => this.#preview(match, onlyMove));
    element.addEventListener("pointerleave", () => this.#preview(match, undefined));
    element.addEventListener("keyup", (event) => {
      if (event.key !== "Enter" && event.key !== " ") this.#preview(match, onlyMove);
    });
    element.addEventListener("blur", () => this.#preview(match, undefined));
    this.#buttons.set(spot, element);
    return element;
  }

  /**
   * @param {Match} match
   * @param {string} spot
   */
  #click(match, spot) {
    const [moves, first] = [this.#moves.get(spot) ?? [], this.#selected];
    if (moves.some(isDomino)) {
      const domino = moves.find((move) => first !== spot && spotsOf(move).includes(first ?? ""));
      if (domino) this.#onMove(domino);
      else this.#select(first === spot ? undefined : spot);
    } else if (moves.length === 1) {
      this.#onMove(moves[0]);
    } else if (moves.length > 1) {
      this.#offer(spot, moves);
    } else if (this.#moves.size > 0) {
      this.#caption.textContent = match.now.more_moves ? TYPE_IT : "No move starts there.";
    }
  }

  /** @param {string | undefined} spot */
  #select(spot) {
    this.#selected = spot;
    this.#markOnly("selected", spot ? [spot] : []);
    this.#caption.textContent = spot ? "Now click the other square." : this.#status;
    this.#markWinning();
    if (this.#unseen.length > MOST_CHOICES) refill(this.#choices, remark(TYPE_IT));
    else this.#listChoices(this.#unseen, this.#onMove);
  }

  /**
   * @param {string} spot
   * @param {Move[]} moves
   */
  #offer(spot, moves) {
    const choose = (/** @type {Move} */ move) => {
      this.#buttons.get(spot)?.focus();
      this.#onMove(move);
    };
    this.#listChoices(moves, choose)[0].focus();
  }

  /**
   * @param {Move[]} moves
   * @param {(move: Move) => void} choose
   */
  #listChoices(moves, choose) {
    const choices = moves.slice(0, MOST_CHOICES).map((move) => {
      const wins = this.#winning.some(({ text }) => text === move.text);
      return button(capitalised(move.text), () => choose(move), { class: wins && "wins" });
    });
    refill(this.#choices, choices, moves.length > MOST_CHOICES && remark("Or type another."));
    return choices;
  }

  /**
   * Shows what a move would remove.
   * @param {Match} match
   * @param {Move | undefined} move
   */
  #preview(match, move) {
    this.#foresight.cancel();
    this.#markOnly("doomed", []);
    if (this.#selected) return;
    this.#caption.textContent = move ? capitalised(move.text) : this.#status;
    if (move === undefined) return;
    const before = match.now.parts[move.part - 1].picture;
    if (before.kind !== "grid") return this.#markOnly("doomed", this.#tokensTaken(move));
    this.#foresight.run(
      async (ask) => {
        const after = await match.foresee(ask, move);
        const lost = after.kind === "grid" ? squaresLost(before, after) : [];
        const spots = lost.map(([row, column]) => spotAt(move.part, row, column));
        this.#markOnly("doomed", spots);
      },
      { onRefusal: () => this.#markOnly("doomed", spotsOf(move)) },
    );
  }

  /** @param {Move} move */
  #tokensTaken({ part, touches }) {
    return touches.flatMap((touch) => {
      if (touch.kind !== "heap" || touch.leaves.length > 1) return [];
      const spots = [];
      for (let place = Number(touch.leaves[0] ?? 0) + 1; ; place++) {
        if (!this.#buttons.has(spotAt(part, touch.heap, place))) return spots;
        spots.push(spotAt(part, touch.heap, place));
      }
    });
  }

  /**
   * @param {Move | null} move
   * @param {boolean} isUsers
   */
  #layDomino(move, isUsers) {
    if (move === null || !isDomino(move)) return;
    const halves = spotsOf(move).map((spot) => this.#buttons.get(spot));
    const isFlat = halves[0]?.parentElement === halves[1]?.parentElement;
    const sides = isFlat ? ["left", "right"] : ["top", "bottom"];
    halves.forEach((half, index) =>
      half?.classList.add(isUsers ? "yours" : "theirs", sides[index]),
    );
  }

  /**
   * @param {string} className
   * @param {string[]} spots
   */
  #markOnly(className, spots) {
    const marked = new Set(spots);
    for (const [spot, element] of this.#buttons) {
      element.classList.toggle(className, marked.has(spot));
    }
  }
}
