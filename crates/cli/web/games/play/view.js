import { Refusal, Unavailable } from "../../server/refusal.js";
import { AnswerPanel, announce } from "../../ui/answer-panel.js";
import { button, html, refill } from "../../ui/dom.js";
import { CheckField, TextField } from "../../ui/fields.js";
import { Form, onEnter } from "../../ui/form.js";
import { exampleButtons, folded, view } from "../../ui/layout.js";
import { remark } from "../../ui/prose.js";
import { Source } from "../../ui/source.js";
import { gameTabs } from "../tabs.js";
import { hints, history, moveButtons, standing } from "./answer.js";
import { Board } from "./board.js";
import { EXAMPLES, NUT_BAR } from "./examples.js";
import { Match } from "./match.js";
import { Rulebook } from "./rulebook.js";
import { isDomino } from "./spots.js";

/** @import { Ask, Reply } from "../../server/ask.js" */
/** @import { Solved } from "./answer.js" */
/** @import { Move } from "./match.js" */

/** Long enough to see one's own move before the reply. */
const PAUSE_BEFORE_REPLY_MS = 450;
const MOST_LISTED_MOVES = 60;
/** A word with an extension, as in `graph moves.txt@start`. */
const FILE_NAME = /[^\s@]+\.[a-z]+\b/i;

export function playView() {
  const play = new PlayView();
  play.open(EXAMPLES[0].position);
  return view({
    name: "play",
    question: "Can you beat a perfect opponent?",
    introduction:
      "You move first: click a token or a square. With hints on, green marks a winning move.",
    navigation: gameTabs("Play"),
    examples: exampleButtons(EXAMPLES, ({ position }) => play.open(position)),
    input: play.input,
    answer: play.panel.element,
    options: play.options,
  });
}

class PlayView {
  /** @type {Match | undefined} */
  #match;

  #position = new TextField({ name: "position", label: "Starting position", isFlag: false });
  #misere = new CheckField({ name: "misere", label: "Whoever cannot move wins" });
  #file = new Source({
    name: "bar.txt",
    label: "bar.txt",
    rows: 5,
    invitation: "or drop one here.",
    editsFiles: true,
  });
  #setup = new Form([this.#position, this.#misere, this.#file]);
  #hints = new CheckField({ name: "hints", label: "Hints", isFlag: false });
  #typed = new TextField({ name: "move", label: "Type a move", isFlag: false });

  #play = (/** @type {Move} */ move) => this.#move(move.text);
  #board = new Board(this.#play);
  #rulebook = new Rulebook();
  #legalMoves = html("div", { class: "stack" });
  input = html(
    "div",
    { class: "stack" },
    this.#rulebook.summary,
    this.#board.element,
    html(
      "div",
      { class: "buttons" },
      button("Undo", () => this.#turn(async (match) => match.undo())),
      button("Start again", () => this.#start()),
      button("Let the opponent move", () => this.#turn((match, ask) => match.letOpponentMove(ask))),
      this.#hints.element,
    ),
  );

  panel = new AnswerPanel();
  options = [
    html(
      "div",
      { class: "fields" },
      this.#typed.element,
      html("div", { class: "checks" }, this.#position.element, this.#misere.element),
    ),
    this.#file.element,
    folded("All legal moves", this.#legalMoves),
    this.#rulebook.index,
  ];

  constructor() {
    this.#hints.write("on");
    this.#setup.onChange(() => this.#start());
    this.#hints.control.addEventListener("input", () =>
      this.#turn(async (match, ask) => {
        if (!match.isUsersTurn) await match.letOpponentMove(ask);
      }),
    );
    onEnter(this.#typed.control, () => this.#typed.text && this.#move(this.#typed.text));
  }

  /** @param {string} position */
  open(position) {
    this.#position.write(position);
    this.#file.write(NUT_BAR);
    this.#start();
  }

  #start() {
    this.#match = undefined;
    this.#setup.clearComplaints();
    this.#typed.complaint.clear();
    const fileName = this.#position.text.match(FILE_NAME)?.[0];
    this.#file.element.hidden = fileName === undefined;
    if (fileName) this.#file.rename(fileName);
    this.panel.show(
      async (ask) => {
        const request = { position: [this.#position.text], misere: this.#misere.read() };
        const match = await Match.start(ask, request, this.#file.asFiles());
        this.#match = match;
        this.#rulebook.describe(match.now);
        return this.#assess(match, ask);
      },
      (refusal) => {
        this.input.inert = this.#match === undefined;
        (refusal.file === this.#file.name ? this.#file : this.#position).complain(refusal);
      },
    );
  }

  /** @param {string} text */
  #move(text) {
    if (!this.#match?.isUsersTurn) return;
    const before = this.#match.now;
    this.#turn(async (match, ask) => {
      // A turn that is tried again may have got further than this.
      if (match.now === before) await match.play(ask, text);
      this.#typed.write("");
      if (match.now.result !== null) return;
      this.#draw(match, "The opponent is thinking…");
      await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_REPLY_MS));
      if (!match.isUsersTurn) await match.letOpponentMove(ask);
    });
  }

  /** @param {(match: Match, ask: Ask) => Promise<void>} change */
  #turn(change) {
    const match = this.#match;
    if (match === undefined) return;
    this.#typed.complaint.clear();
    this.panel.show(
      async (ask) => {
        // A move that is refused leaves the game, and so the answer, as it was.
        await change(match, ask).catch((error) => {
          if (!(error instanceof Refusal) || error instanceof Unavailable) throw error;
          this.#typed.complain(error);
        });
        return this.#assess(match, ask);
      },
      (refusal) => this.#typed.complain(refusal),
    );
  }

  /**
   * @param {Match} match
   * @param {Ask} ask
   */
  async #assess(match, ask) {
    const { reply, result, moves } = match.now;
    const prompt = moves.some(isDomino) ? "Your move: click two squares." : "Your move.";
    const next = result === null ? match.isUsersTurn && prompt : "The game is over.";
    const status = [reply && `Opponent: ${reply.text}.`, next].filter(Boolean).join(" ");
    this.#draw(match, status);
    if (reply) announce(status);
    if (result !== null || !match.isUsersTurn || !this.#hints.read()) {
      return [standing(match), history(match)];
    }
    /** @type {Reply<Solved>} */
    const { answer } = await ask(match.whoWins());
    this.#board.hint(answer.winning_moves);
    return [...hints(answer, match.whoWins(), this.#play), history(match)];
  }

  /**
   * @param {Match} match
   * @param {string} status
   */
  #draw(match, status) {
    const { moves, more_moves } = match.now;
    this.input.inert = false;
    this.#board.show(match, status);
    this.#typed.control.setAttribute("placeholder", moves[0]?.text ?? "");
    const hasMore = more_moves || moves.length > MOST_LISTED_MOVES;
    refill(
      this.#legalMoves,
      moveButtons(moves.slice(0, MOST_LISTED_MOVES), this.#play),
      hasMore && remark("There are more, which you can type."),
    );
  }
}
