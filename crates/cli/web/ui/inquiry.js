import { ask, stop } from "../server/ask.js";
import { Refusal } from "../server/refusal.js";
import { button, html } from "./dom.js";
import { capitalised } from "./words.js";

/** @import { Ask, Progress } from "../server/ask.js" */

/** One line of questioning: new work cancels the old, and long work shows its progress. */
export class Inquiry {
  #bar = html("progress", { "aria-label": "Progress" });
  #message = html("span");
  #stopButton = button("Stop", () => this.#stop());
  element = html(
    "div",
    { class: "progress", hidden: true, oncancel: () => this.cancel() },
    this.#bar,
    this.#message,
    this.#stopButton,
  );

  /** Whether the user stopped the last work. */
  wasStopped = false;
  /**
   * The limit that cut it short, if one did.
   * @type {string | null}
   */
  limit = null;
  #job = 0;
  /** @type {AbortController | undefined} */
  #running;

  /**
   * Once cancelled, `work` goes no further than its next `await ask(...)`.
   * @template Result
   * @param {(ask: Ask) => Promise<Result>} work
   * @param {{ onAnswer?: (result: Result) => void, onRefusal: (refusal: Refusal) => void }} ending
   */
  async run(work, { onAnswer, onRefusal }) {
    this.cancel();
    this.wasStopped = false;
    this.limit = null;
    const { signal } = (this.#running = new AbortController());
    const onProgress = (/** @type {Progress} */ progress) => this.#show(progress);
    try {
      const result = await work(async (question) => {
        const reply = await ask(question, { signal, onProgress, element: this.element });
        this.limit ??= reply.limit;
        return reply;
      });
      if (!signal.aborted) onAnswer?.(result);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      onRefusal(error);
    } finally {
      if (!signal.aborted) this.cancel();
    }
  }

  cancel() {
    this.#running?.abort();
    this.#running = undefined;
    if (document.activeElement === this.#stopButton) this.element.closest("section")?.focus();
    this.element.hidden = true;
  }

  #stop() {
    this.wasStopped = true;
    stop(this.#job);
  }

  /** @param {Progress} progress */
  #show({ job, progress, fraction }) {
    this.#job = job;
    this.#message.textContent = capitalised(progress);
    if (fraction === null) this.#bar.removeAttribute("value");
    else this.#bar.value = Number(fraction);
    this.element.hidden = false;
  }
}

/**
 * Cancels every inquiry that shows its progress within `element`.
 * @param {Element} element
 */
export function cancelWithin(element) {
  for (const each of element.querySelectorAll(".progress")) each.dispatchEvent(new Event("cancel"));
}
