import { isAboutInput } from "../../server/refusal.js";
import { AnswerPanel, announce } from "../../ui/answer-panel.js";
import { button, html, refill } from "../../ui/dom.js";
import { CheckField, TextField } from "../../ui/fields.js";
import { Form } from "../../ui/form.js";
import { folded } from "../../ui/layout.js";
import { remark } from "../../ui/prose.js";
import { beforeLoss, draftChanged, questionChanged } from "../../work/events.js";
import { misereField } from "../value-table.js";
import { hints, history, moveButtons, standing, statusOf } from "./answer.js";
import { Board } from "./board.js";
import { EXAMPLES } from "./examples.js";
import { Files } from "./files.js";
import { Match } from "./match.js";
import { Rulebook } from "./rulebook.js";

/** @import { Ask, Reply } from "../../server/ask.js" */
/** @import { View } from "../../ui/view.js" */
/** @import { Draft } from "../../work/draft.js" */
/** @import { Solved } from "./answer.js" */
/** @import { Move } from "./match.js" */

/** Long enough to see one's own move before the reply. */
const PAUSE_BEFORE_REPLY_MS = 450;
const MOST_LISTED_MOVES = 60;

/** @type {View} */
export const playView = {
  title: "Play",
  name: "play",
  question: "Can you beat a perfect opponent?",
  introduction:
    "You move first: click a token or a square. With hints on, green marks a winning move.",
  examples: EXAMPLES,
  build: () => new PlayView(),
};

class PlayView {
  /** @type {Match | undefined} */
  #match;
  /** The moves that the match is to be taken up from, until there is one. */
  #record = "";

  #position = new TextField({ name: "position", label: "Starting position", isFlag: false });
  #misere = misereField();
  #setup = new Form([this.#position, this.#misere]);
  #files = new Files();
  #hints = new CheckField({ name: "hints", label: "Hints", isFlag: false });
  #typed = new TextField({ name: "move", label: "Type a move", isFlag: false });

  #play = (/** @type {Move} */ move) => this.#move(move.text);
  #board = new Board(this.#play);
  #rulebook = new Rulebook();
  #legalMoves = html("div", { class: "stack" });

  preferences = ["without_hints"];
  panel = new AnswerPanel();
  input = html(
    "div",
    { class: "stack" },
    this.#rulebook.summary,
    this.#board.element,
    html(
      "div",
      { class: "buttons" },
      button("Undo", () => this.#turn((match) => match.undo())),
      button("Start again", () => this.#startAgain()),
      button("Let the opponent move", () => this.#turn((match) => match.pass())),
      this.#hints.element,
    ),
  );
  options = [
    html(
      "div",
      { class: "fields" },
      this.#typed.element,
      html("div", { class: "checks" }, this.#position.element, this.#misere.element),
    ),
    this.#files.element,
    folded("All legal moves", this.#legalMoves),
    this.#rulebook.index,
  ];

  constructor() {
    for (const { control } of this.#setup.fields) {
      control.addEventListener("input", () => this.#endMatch("the new start"));
    }
    this.#files.element.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLTextAreaElement) this.#endMatch("the new start");
    });
    // A file that takes over has made a step of its own.
    this.#files.element.addEventListener("replace", () => this.#endMatch(), { capture: true });
    // A move that is being typed changes nothing yet.
    this.#typed.control.addEventListener("input", (event) => event.stopPropagation());
    this.#typed.element.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing && this.#typed.text) this.#move(this.#typed.text);
    });
  }

  save() {
    const moves = this.#match?.record() ?? this.#record;
    const without_hints = this.#hints.read() ? "" : "on";
    return { ...this.#setup.save(), ...this.#files.save(), moves, without_hints };
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.#setup.restore(draft);
    this.#files.restore(draft);
    this.#hints.write(draft.without_hints ? "" : "on");
    this.#match = undefined;
    this.#record = draft.moves ?? "";
  }

  update() {
    this.#setup.clearComplaints();
    this.#files.showFor(this.#position.text);
    this.#proceed();
  }

  /** @param {string} [step] What undoes it, if moves are lost. */
  #endMatch(step) {
    if (step && this.save().moves) beforeLoss(this.input, step);
    this.#match = undefined;
    this.#record = "";
  }

  #startAgain() {
    this.#endMatch("starting again");
    questionChanged(this.input);
  }

  /** @param {(match: Match) => void} change */
  #turn(change) {
    if (this.#match === undefined) return;
    change(this.#match);
    draftChanged(this.input);
    this.#proceed();
  }

  /** @param {string} text */
  #move(text) {
    const match = this.#match;
    if (!match?.isUsersTurn) return;
    const before = match.now;
    this.#proceed(async (ask) => {
      // A turn that is tried again may have got further than this.
      if (match.now !== before) return;
      await match.play(ask, text);
      this.#typed.write("");
      if (!match.awaitsOpponent) return;
      this.#draw(match);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_REPLY_MS));
    });
  }

  /**
   * Takes the match on to where it is the user's turn. It may be repeated.
   * @param {(ask: Ask) => Promise<void>} [move] The user's.
   */
  #proceed(move) {
    this.#typed.complaint.clear();
    this.input.inert = this.#match === undefined && !this.input.contains(document.activeElement);
    this.panel.show(
      async (ask) => {
        const match = this.#match ?? (await this.#start(ask));
        // A move that is refused leaves the game, and so the answer, as it was.
        await move?.(ask).catch((error) => {
          if (!isAboutInput(error)) throw error;
          this.#typed.complain(error);
        });
        if (match.awaitsOpponent) {
          this.#draw(match);
          await match.letOpponentMove(ask);
        }
        return this.#assess(match, ask);
      },
      (refusal) => {
        this.input.inert = this.#match === undefined;
        (this.#files.culprit(refusal) ?? this.#position).complain(refusal);
      },
    );
  }

  /** @param {Ask} ask */
  async #start(ask) {
    const request = { position: [this.#position.text], misere: this.#misere.read() };
    const match = await Match.start(ask, request, await this.#files.uploads());
    await match.replay(ask, this.#record);
    this.#match = match;
    this.#rulebook.describe(match.now);
    return match;
  }

  /**
   * @param {Match} match
   * @param {Ask} ask
   */
  async #assess(match, ask) {
    this.#draw(match, statusOf(match));
    if (match.now.reply) announce(statusOf(match));
    if (match.now.result !== null || !match.isUsersTurn || !this.#hints.read()) {
      return [standing(match), history(match)];
    }
    /** @type {Reply<Solved>} */
    const { answer } = await ask(match.whoWins());
    this.#board.hint(answer.winning_moves);
    return [...hints(answer, match.whoWins(), this.#play), history(match)];
  }

  /** @param {Match} match */
  #draw(match, status = "The opponent is thinking…") {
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
    draftChanged(this.input);
  }
}
