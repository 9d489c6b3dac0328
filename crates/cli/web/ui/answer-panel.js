import { Unavailable } from "../server/refusal.js";
import { labelOf } from "../server/wording.js";
import { button, find, html, refill } from "./dom.js";
import { Inquiry, cancelWithin } from "./inquiry.js";
import { folded } from "./layout.js";
import { sentence } from "./words.js";

/** @import { Ask } from "../server/ask.js" */
/** @import { Refusal } from "../server/refusal.js" */
/** @import { Child } from "./dom.js" */

/** @typedef {(ask: Ask) => Promise<Child>} Draw */

/** Where a view's answer appears. It never leaves an old answer beside new input. */
export class AnswerPanel {
  #inquiry = new Inquiry();
  #body = html("div", { class: "answer-body" });
  /** Under the input, the answer may be off the screen. Then this shows its headline. */
  #peek = button("", () => this.element.scrollIntoView(), { class: "peek", hidden: true });
  #lookout = new IntersectionObserver((sightings) => {
    this.#peek.hidden = sightings.at(-1)?.isIntersecting ?? true;
  });
  /**
   * The follow-ups that the user has opened or closed.
   * @type {Map<string, boolean>}
   */
  #unfolded = new Map();
  element = html("section", { class: "answer", "aria-label": "Answer", tabindex: -1 }, [
    this.#inquiry.element,
    this.#body,
    this.#peek,
  ]);

  /**
   * @param {Draw} draw
   * @param {(refusal: Refusal) => void} complain Puts the message beside the input.
   */
  show(draw, complain) {
    this.withdraw();
    const again = () => this.show(draw, complain);
    this.#inquiry.run(draw, {
      onAnswer: (content) => this.#fill([whyCutShort(this.#inquiry, again), content]),
      onRefusal: (refusal) => {
        if (refusal instanceof Unavailable) return this.#fill(setback(refusal, again));
        complain(refusal);
        this.#fill(this.#noAnswer(refusal));
      },
    });
  }

  /** Marks the answer as out of date, and ends all work on it. */
  withdraw() {
    cancelWithin(this.element);
    this.#body.ariaBusy = "true";
  }

  /**
   * A part of the answer that takes a question of its own, which is asked once it is unfolded.
   * @param {string} summary
   * @param {Draw} draw
   * @param {{ isWanted?: boolean }} [manner] Whether it is open until the user closes it.
   */
  followUp(summary, draw, { isWanted = false } = {}) {
    const inquiry = new Inquiry();
    const content = html("div", { class: "stack" });
    const fold = folded(summary, inquiry.element, content);
    const ask = () =>
      inquiry.run(draw, {
        onAnswer: (answer) => refill(content, whyCutShort(inquiry, ask), answer),
        onRefusal: (refusal) => refill(content, setback(refusal, ask)),
      });
    fold.open = this.#unfolded.get(summary) ?? isWanted;
    fold.firstElementChild?.addEventListener("click", () =>
      this.#unfolded.set(summary, !fold.open),
    );
    fold.addEventListener("toggle", () => {
      if (!fold.open) inquiry.cancel();
      else if (!content.hasChildNodes() && this.#body.ariaBusy === "false") ask();
    });
    return fold;
  }

  /** @param {Child[]} content */
  #fill(content) {
    refill(this.#body, ...content);
    this.#body.ariaBusy = "false";
    const headline = this.#body.querySelector("h2, .no-answer, .complaint");
    this.#peek.textContent = headline?.textContent ?? "";
    this.#lookout.disconnect();
    if (headline) this.#lookout.observe(headline);
    if (this.element.isConnected) announce(this.#body.querySelector("h2")?.textContent ?? "");
  }

  /**
   * The input at fault may be off the screen, and a setting that would mend it folded away.
   * @param {Refusal} refusal
   */
  #noAnswer({ message, mentions }) {
    const view = this.element.closest(".view");
    const complaint = view?.querySelector(":is(.input, .options) .complaint:not(:empty)");
    const settings = mentions.map((setting) => labelOf(setting, view)?.closest(".field"));
    const places = [...new Set([complaint?.parentElement, ...settings])].flatMap((it) => it ?? []);
    return [
      html("p", { class: "no-answer" }, "No answer yet"),
      html("p", { class: "cause" }, message),
      html("div", { class: "buttons" }, places.map(wayTo)),
    ];
  }
}

/** @param {Element} place A field, or whatever else holds a complaint. */
function wayTo(place) {
  const label = place.matches(".field") && place.querySelector("label")?.textContent;
  return button(`Go to ${label ? `“${label}”` : "the input"}`, () => {
    const control = place.querySelector("[aria-invalid]") ?? place.querySelector("input, select");
    place.closest("details")?.setAttribute("open", "");
    place.scrollIntoView({ block: "center" });
    if (control instanceof HTMLElement) control.focus();
  });
}

/**
 * @param {Inquiry} inquiry
 * @param {() => void} again
 */
function whyCutShort({ wasStopped, limit }, again) {
  const notice = (/** @type {Child[]} */ ...parts) => html("div", { class: "notice" }, ...parts);
  if (wasStopped) return notice("You stopped the work.", button("Ask again", again));
  return limit !== null && notice(sentence(limit), " The hardnut command may get further.");
}

/**
 * @param {Refusal} refusal
 * @param {() => void} tryAgain
 */
function setback(refusal, tryAgain) {
  const mayPass = refusal instanceof Unavailable;
  const words = mayPass ? sentence(refusal.message) : refusal.message;
  return [
    html("p", { class: "complaint", role: "alert" }, words),
    mayPass && html("div", { class: "buttons" }, button("Try again", tryAgain)),
  ];
}

/**
 * Has a screen reader say `text`.
 * @param {string} text
 */
export function announce(text) {
  find("#announcer").textContent = text;
}
