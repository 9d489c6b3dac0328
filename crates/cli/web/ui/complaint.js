import { freshId, html } from "./dom.js";

/** The line beside an input that says what is wrong with it. */
export class Complaint {
  element = html("p", { class: "complaint", id: freshId(), role: "alert" });

  /** @type {Element | undefined} */
  #culprit;

  /**
   * @param {string} message
   * @param {Element} [culprit] The control to mark as invalid.
   */
  show(message, culprit) {
    this.clear();
    this.#culprit = culprit;
    culprit?.setAttribute("aria-invalid", "true");
    culprit?.setAttribute("aria-errormessage", this.element.id);
    this.element.textContent = message;
    // The input may be among the options that are folded away.
    this.element.closest("details")?.setAttribute("open", "");
  }

  clear() {
    this.#culprit?.removeAttribute("aria-invalid");
    this.#culprit?.removeAttribute("aria-errormessage");
    this.element.textContent = "";
  }
}
