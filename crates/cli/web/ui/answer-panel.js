import { Unavailable } from "../server/refusal.js";
import { button, find, html, refill } from "./dom.js";
import { Inquiry } from "./inquiry.js";
import { sentence } from "./words.js";

/** @import { Ask } from "../server/ask.js" */
/** @import { Refusal } from "../server/refusal.js" */
/** @import { Child } from "./dom.js" */

/** Where a view's answer appears. It never leaves an old answer beside input that was refused. */
export class AnswerPanel {
  #inquiry = new Inquiry();
  #body = html("div", { class: "answer-body" });
  element = html(
    "section",
    { class: "answer", "aria-label": "Answer", tabindex: -1 },
    this.#inquiry.element,
    this.#body,
  );

  /**
   * @param {(ask: Ask) => Promise<Child>} draw
   * @param {(refusal: Refusal) => void} complain Puts the message beside the input.
   */
  async show(draw, complain) {
    this.#body.ariaBusy = "true";
    await this.#inquiry.run(
      async (ask) => this.#fill(await draw(ask)),
      (refusal) => {
        if (refusal instanceof Unavailable) {
          this.#fill(setback(refusal, () => this.show(draw, complain)));
          return;
        }
        complain(refusal);
        this.#fill(html("p", { class: "no-answer" }, "No answer: see the message by the input."));
      },
    );
  }

  /** @param {Child} content */
  #fill(content) {
    refill(this.#body, content);
    this.#body.ariaBusy = "false";
    if (this.element.isConnected) announce(this.#body.querySelector("h2")?.textContent ?? "");
  }
}

/**
 * @param {Unavailable} refusal
 * @param {() => void} tryAgain
 */
function setback({ message }, tryAgain) {
  return [
    html("p", { class: "complaint", role: "alert" }, sentence(message)),
    html("div", { class: "buttons" }, button("Try again", tryAgain)),
  ];
}

/**
 * Has a screen reader say `text`.
 * @param {string} text
 */
export function announce(text) {
  find("#announcer").textContent = text;
}
