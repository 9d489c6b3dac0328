// The games and their rules, as `game list` gives them.

import { ask } from "../../server/ask.js";
import { html, refill } from "../../ui/dom.js";
import { folded } from "../../ui/layout.js";

/** @import { Reply } from "../../server/ask.js" */
/** @import { Shown } from "./match.js" */

/** @typedef {{ name: string, rules: string, position: string }} Listing */

export class Rulebook {
  /** The rules of the games in play. */
  summary = html("p", { class: "rules-in-play" });
  #list = html("dl", { class: "rulebook" });
  index = folded("All games, and how to write them", this.#list);
  #listings = this.#load();

  /** @param {Shown} shown */
  async describe({ parts, misere }) {
    const families = parts.map((part) => family(part.position[0]));
    const listings = await this.#listings;
    const inPlay = listings.filter(({ name }) => families.includes(family(name)));
    const ending = `Whoever cannot move ${misere ? "wins" : "loses"}.`;
    this.summary.textContent = [...inPlay.map(({ rules }) => rules), ending].join(" ");
  }

  async #load() {
    /** @type {Reply<{ games: Listing[] }> | undefined} */
    const reply = await ask({ command: "game list", request: {} }).catch(() => undefined);
    // Whatever kept the list away also stops the game, which is where it is reported.
    const listings = reply?.answer.games ?? [];
    const entries = listings.map(({ name, rules, position }) => [
      html("dt", {}, html("code", {}, name)),
      html("dd", {}, rules, html("p", { class: "hint" }, `Position: ${position}`)),
    ]);
    refill(this.#list, entries);
    return listings;
  }
}

/** @param {string} name Such as `nim` or `bachet:3`. */
function family(name) {
  return name.split(":")[0];
}
