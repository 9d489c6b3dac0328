import { Refusal } from "../server/refusal.js";
import { uploadOfFile, uploadOfText } from "../server/upload.js";
import { button, html, refill } from "./dom.js";
import { Field, VERBATIM } from "./fields.js";
import { acceptFiles } from "./file-drop.js";
import { counted } from "./words.js";

/** @import { NamedUpload } from "../server/upload.js" */

/** A text area that holds more than this is slow. */
const MOST_EDITED_BYTES = 200_000;
const MOST_QUOTED = 120;

/** A file that is typed, dropped or chosen. Its control fires `replace` when another takes over. */
export class Source extends Field {
  /**
   * What stands in for the text while it is set.
   * @type {NamedUpload | Refusal | undefined}
   */
  #dropped;
  #card = html("div", { class: "file-card", hidden: true });

  /**
   * @param {object} description
   * @param {string} description.name What messages call the typed text.
   * @param {string} description.label
   * @param {string} [description.setting]
   * @param {number} description.rows
   * @param {string} description.invitation What may be dropped.
   * @param {boolean} [description.editsFiles] Whether a dropped file opens as text.
   */
  constructor({ name, label, setting, rows, invitation, editsFiles = false }) {
    super(
      { name, label, setting, isFlag: false },
      html("textarea", { rows, wrap: "off", ...VERBATIM }),
    );
    const chooser = acceptFiles(this.element, async (file) => {
      const text = editsFiles ? await editableText(file) : undefined;
      if (text !== undefined) this.write(text);
      else await this.#hold(file);
      this.#changed();
    });
    this.element.classList.add("source");
    this.control.after(this.#card);
    this.element.append(html("div", { class: "invitation" }, chooser, invitation));
  }

  /**
   * @override
   * @returns {NamedUpload}
   */
  read() {
    if (this.#dropped instanceof Refusal) throw this.#dropped;
    // Nobody types the last newline, whose lack in a file means that it may be half written.
    return this.#dropped ?? uploadOfText(this.name, this.control.value.replace(/[^\n]$/, "$&\n"));
  }

  /**
   * @override
   * @param {string} text
   */
  write(text) {
    if (text.length > MOST_EDITED_BYTES) {
      this.#showCard(uploadOfText(this.name, text), this.name, text.length);
      return;
    }
    super.write(text);
    this.#dropped = undefined;
    [this.control.hidden, this.#card.hidden] = [false, true];
  }

  /** Its content as the `files` of a question, under its own name even if a file was dropped. */
  asFiles() {
    return { [this.name]: this.read().upload };
  }

  /** @param {string} name */
  rename(name) {
    this.name = this.label.textContent = name;
  }

  /**
   * Quotes the line at fault, since a text area does not number its lines.
   * @override
   * @param {Refusal} refusal
   */
  complain(refusal) {
    super.complain(refusal);
    if (refusal.line === undefined || this.#dropped !== undefined) return;
    const line = this.control.value.split("\n")[refusal.line - 1];
    if (line) this.complaint.element.append(html("code", {}, line.slice(0, MOST_QUOTED)));
  }

  /** @param {File} file */
  async #hold(file) {
    const upload = await uploadOfFile(file).catch((/** @type {Refusal} */ refusal) => refusal);
    this.#showCard(upload, file.name, file.size);
  }

  /**
   * @param {NamedUpload | Refusal} dropped
   * @param {string} name
   * @param {number} size
   */
  #showCard(dropped, name, size) {
    this.#dropped = dropped;
    const backToText = button("Type instead", () => {
      this.write(this.control.value);
      this.control.focus();
      this.#changed();
    });
    const words = html("p", {}, html("strong", {}, name), counted(size, "byte"));
    refill(this.#card, words, backToText);
    [this.control.hidden, this.#card.hidden] = [true, false];
  }

  #changed() {
    this.control.dispatchEvent(new Event("replace"));
    this.control.dispatchEvent(new Event("input"));
  }
}

/**
 * The text of a small file in UTF-8. Any other is left for the server to decode.
 * @param {File} file
 */
async function editableText(file) {
  if (file.size > MOST_EDITED_BYTES) return undefined;
  const text = await file.text().catch(() => undefined);
  return text?.includes("\ufffd") || text?.includes("\0") ? undefined : text;
}
