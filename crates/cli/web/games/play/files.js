import { html, refill } from "../../ui/dom.js";
import { Source } from "../../ui/source.js";
import { only } from "../../work/draft.js";

/** @import { Upload } from "../../server/ask.js" */
/** @import { Refusal } from "../../server/refusal.js" */
/** @import { Draft } from "../../work/draft.js" */

/** A word with an extension, after the name of its game unless it is a rule file. */
const GAME_AND_FILE = /(?:([a-z-]+)\s+)?([^\s@]+\.[a-z]+\b)/gi;

const PREFIX = "box/";

/** @type {Record<string, string | undefined>} */
const INVITATIONS = {
  "nut-chocolate": "The rows and columns, and then the nuts in each square",
  graph: "A move on each line: from to",
  hackenbush: "An edge on each line: from to",
  rules: "heap(n) -> heap(n - k) for k in 1..3",
};

/**
 * A box for each file that a position names. A box belongs to a game and not to a name, so its text
 * stays while the name is typed, and is never that of another game.
 */
export class Files {
  /** @type {Map<string, Source>} */
  #boxes = new Map();
  /**
   * By the name of the file.
   * @type {Map<string, Source>}
   */
  #shown = new Map();
  /**
   * What is kept for boxes that have not been shown yet.
   * @type {Draft}
   */
  #waiting = {};
  element = html("div", { class: "stack" });

  /** @returns {Draft} */
  save() {
    const drafts = [...this.#boxes.values()].map((box) => box.save());
    return Object.assign({}, this.#waiting, ...drafts);
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.#boxes.clear();
    this.#waiting = only(draft, (key) => key.startsWith(PREFIX));
  }

  /** @param {string} position */
  showFor(position) {
    /** @type {string[]} */
    const games = [];
    this.#shown.clear();
    for (const [, word = "", name] of position.matchAll(GAME_AND_FILE)) {
      if (this.#shown.has(name)) continue;
      const game = /\.rules$/i.test(name) ? "rules" : word.toLowerCase();
      games.push(game);
      const box = this.#box(game, games.filter((other) => other === game).length);
      box.label.textContent = name;
      box.complaint.clear();
      this.#shown.set(name, box);
    }
    const elements = [...this.#shown.values()].map((box) => box.element);
    const { children } = this.element;
    // To put a box back would take the caret out of it.
    const isDrawn =
      elements.length === children.length && elements.every((it, at) => it === children[at]);
    if (!isDrawn) refill(this.element, elements);
    this.element.hidden = elements.length === 0;
  }

  /** @returns {Promise<Record<string, Upload>>} */
  async uploads() {
    const uploads = await Promise.all([...this.#shown].map(([as, box]) => box.upload({ as })));
    return Object.assign({}, ...uploads.map(({ files }) => files));
  }

  /** @param {Refusal} refusal */
  culprit({ file = "" }) {
    return this.#shown.get(file);
  }

  /**
   * @param {string} game
   * @param {number} number Among the files of that game, from 1.
   */
  #box(game, number) {
    const name = `${PREFIX}${game}/${number}`;
    const known = this.#boxes.get(name);
    if (known) return known;
    const placeholder = Object.hasOwn(INVITATIONS, game) ? INVITATIONS[game] : undefined;
    const manner = { rows: 5, invitation: "or drop one here.", editsFiles: true };
    const box = new Source({ name, label: game, placeholder, ...manner });
    box.restore(this.#waiting);
    this.#waiting = only(this.#waiting, (key) => !(key in box.save()));
    this.#boxes.set(name, box);
    return box;
  }
}
