import { Refusal } from "../server/refusal.js";
import { uploadOfFile } from "../server/upload.js";
import { beforeLoss, questionChanged } from "../work/events.js";
import { fileKey, held, hold } from "../work/held.js";
import { button, html, refill } from "./dom.js";
import { Field, VERBATIM } from "./fields.js";
import { acceptFiles } from "./file-drop.js";
import { counted } from "./words.js";

/** @import { Upload } from "../server/ask.js" */
/** @import { Draft } from "../work/draft.js" */

/** A text area that holds more than this is slow. */
const MOST_EDITED_BYTES = 200_000;
const MOST_QUOTED = 120;

/** A file that is typed, dropped or chosen. Its element fires `replace` before it gives way. */
export class Source extends Field {
  /**
   * Of the file that stands in for typed text.
   * @type {string | undefined}
   */
  #ticket;
  /** @type {Promise<Upload> | undefined} */
  #bytes;
  #editsFiles;
  #card = html("div", { class: "file-card", hidden: true });

  /**
   * @param {object} description
   * @param {string} description.name Its key in a draft, and what messages call the typed text.
   * @param {string} description.label
   * @param {string} [description.setting]
   * @param {string} [description.placeholder]
   * @param {number} description.rows
   * @param {string} description.invitation What may be dropped.
   * @param {boolean} [description.wraps] Whether long lines are folded.
   * @param {boolean} [description.editsFiles] Whether a dropped file opens as text.
   */
  constructor({ rows, placeholder, invitation, wraps = false, editsFiles = false, ...naming }) {
    const box = html("textarea", { rows, placeholder, wrap: wraps ? "soft" : "off", ...VERBATIM });
    super({ ...naming, isFlag: false }, box);
    this.#editsFiles = editsFiles;
    const chooser = acceptFiles(this.element, {
      file: (file) => this.#takeFile(file),
      text: (text) => this.#takePaste(text),
    });
    this.invitation = html("div", { class: "invitation" }, chooser, invitation);
    this.element.classList.add("source");
    this.element.append(this.invitation);
    box.after(this.#card);
    // A file that is edited is the user's own text from then on.
    box.addEventListener("input", () => (this.#ticket = undefined));
    box.addEventListener("paste", () => {
      const replacesAll =
        box.value !== "" && box.selectionEnd - box.selectionStart === box.value.length;
      if (replacesAll) this.#giveWay("the paste");
    });
  }

  /** The name of the file that it holds, if it does. */
  get fileName() {
    return this.#ticket && held(this.#ticket).name;
  }

  /** Nobody types the last newline, whose lack in a file means that it may be half written. */
  get typedText() {
    return this.control.value.replace(/[^\n]$/, "$&\n");
  }

  get isEmpty() {
    return this.#ticket === undefined && this.text === "";
  }

  /**
   * Its content, and the name that it has in a question.
   * @param {{ as?: string, beside?: string }} [naming] A name that it must have, or must not.
   * @throws {Refusal}
   */
  async upload({ as, beside } = {}) {
    const own = this.fileName ?? this.name;
    const name = as ?? (own === beside ? `other ${own}` : own);
    this.sentAs = name;
    const content = await this.#content().catch((/** @type {Refusal} */ { message }) => {
      throw new Refusal(message, { file: name });
    });
    return { name, files: { [name]: content } };
  }

  /** @override */
  save() {
    return this.#ticket ? { [fileKey(this.name)]: this.#ticket } : super.save();
  }

  /**
   * @override
   * @param {Draft} draft
   */
  restore(draft) {
    const ticket = draft[fileKey(this.name)];
    if (ticket) this.#showFile(ticket);
    else super.restore(draft);
  }

  /**
   * @override
   * @param {string} text
   */
  write(text) {
    super.write(text);
    this.#ticket = undefined;
    this.#bytes = undefined;
    this.control.hidden = false;
    this.#card.hidden = true;
  }

  /**
   * Shows a text that the page has made. Like a dropped file, it is not stored until it is edited.
   * @param {string} name
   * @param {string} text
   */
  lend(name, text) {
    this.#showFile(
      hold(new File([text], name), text.length > MOST_EDITED_BYTES ? undefined : text),
    );
  }

  /**
   * Quotes the line at fault, since a text area does not number its lines.
   * @override
   * @param {Refusal} refusal
   */
  complain(refusal) {
    super.complain(refusal);
    const line = refusal.line && this.control.value.split("\n")[refusal.line - 1];
    if (line) this.complaint.element.append(html("code", {}, line.slice(0, MOST_QUOTED)));
  }

  /** @returns {Promise<Upload>} */
  async #content() {
    if (this.#ticket === undefined) return { text: this.typedText };
    const { name, file } = held(this.#ticket);
    if (!file) throw new Refusal(`the page stores no file; drop or choose ${name} again`);
    return (this.#bytes ??= uploadOfFile(file));
  }

  /** @param {File} file */
  async #takeFile(file) {
    const text = this.#editsFiles ? await editableText(file) : undefined;
    const last = this.#ticket && held(this.#ticket);
    // After a reload, the work on that file goes on where it stood.
    const isAwaited = last && !last.file && last.name === file.name && last.size === file.size;
    if (!isAwaited) this.#giveWay("the new file");
    this.#showFile(hold(file, text));
    questionChanged(this.element);
  }

  /** @param {string} text */
  #takePaste(text) {
    this.#giveWay("the paste");
    if (text.length > MOST_EDITED_BYTES) this.lend("pasted text", text);
    else this.write(text);
    questionChanged(this.element);
  }

  #typeInstead() {
    this.#giveWay("closing the file");
    this.write("");
    this.control.focus();
    questionChanged(this.element);
  }

  /** @param {string} step */
  #giveWay(step) {
    beforeLoss(this.element, step);
    this.element.dispatchEvent(new Event("replace"));
  }

  /** @param {string} ticket */
  #showFile(ticket) {
    const { name, size, file, text } = held(ticket);
    this.write(text ?? "");
    this.#ticket = ticket;
    if (text !== undefined) return;
    const words = html(
      "p",
      {},
      html("strong", {}, name),
      file ? counted(size, "byte") : "Not here",
    );
    refill(
      this.#card,
      words,
      button("Type instead", () => this.#typeInstead()),
    );
    this.control.hidden = true;
    this.#card.hidden = false;
  }
}

/**
 * The text of a small file in UTF-8. Any other is left for the engines to decode.
 * @param {File} file
 */
async function editableText(file) {
  if (file.size > MOST_EDITED_BYTES) return undefined;
  const text = await file.text().catch(() => undefined);
  return text?.includes("\ufffd") || text?.includes("\0") ? undefined : text;
}
