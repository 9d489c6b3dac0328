import { Refusal, isAboutInput } from "../server/refusal.js";
import { joinByArrowKeys } from "../ui/arrow-keys.js";
import { button, html, refill } from "../ui/dom.js";
import { TextField } from "../ui/fields.js";
import { remark } from "../ui/prose.js";
import { counted, grouped } from "../ui/words.js";
import { beforeLoss, questionChanged } from "../work/events.js";

/** @import { Ask, Reply } from "../server/ask.js" */

/** @typedef {{ name: string, arity: number, columns: string[], tuples: string[] }} Relation */

const MOST_COLUMNS_DRAWN = 5;

/** One relation, as a text and as a truth table. A change to either rewrites the other. */
export class RelationEditor {
  #table = html("div", { class: "truth-table", role: "group" });
  /** The text that the table shows. */
  #tabulated = "";
  #editedName;

  /**
   * @param {object} description
   * @param {string} description.label
   * @param {string} description.text
   * @param {string} description.editedName What the relation is called once a row is toggled.
   */
  constructor({ label, text, editedName }) {
    this.field = new TextField({ name: label, label, isFlag: false });
    this.field.write(text);
    // A table that is behind its text would overwrite that at a click.
    this.field.control.addEventListener("input", () => {
      this.#table.inert = this.field.text !== this.#tabulated;
    });
    this.#table.ariaLabel = `${label}: allowed rows`;
    this.#editedName = editedName;
    this.element = html("div", { class: "relation" }, this.field.element, this.#table);
  }

  /**
   * Has the engines spell out the text, and draws its table. If they refuse, it shows and returns
   * their refusal.
   * @param {Ask} ask
   */
  async tabulate(ask) {
    const { text, setting: field } = this.field;
    if (text !== "" && text === this.#tabulated) return undefined;
    try {
      /** @type {Reply<{ relations: Relation[] }>} */
      const { answer } = await ask({ command: "gadget classify", request: { relations: [text] } });
      this.#tabulated = text;
      this.#draw(answer.relations[0]);
      this.#table.inert = false;
      return undefined;
    } catch (error) {
      if (!isAboutInput(error)) throw error;
      this.#tabulated = "";
      this.#table.replaceChildren();
      this.field.complain(error);
      return new Refusal(error.message, { field });
    }
  }

  /** @param {Relation} relation */
  #draw({ arity, columns, tuples }) {
    if (arity > MOST_COLUMNS_DRAWN) {
      const size = `${counted(tuples.length, "row")} of ${grouped(2 ** arity)}`;
      return refill(this.#table, remark(`It allows ${size}: too many to draw.`));
    }
    const allowed = new Set(tuples);
    const rows = Array.from({ length: 2 ** arity }, (_, code) =>
      this.#row(code.toString(2).padStart(arity, "0"), allowed),
    );
    joinByArrowKeys(rows.map((row) => [row]));
    refill(this.#table, html("div", { class: "columns" }, cells(columns)), rows);
  }

  /**
   * @param {string} tuple
   * @param {Set<string>} allowed
   */
  #row(tuple, allowed) {
    const toggle = () => {
      // The rows take the place of a name or a formula.
      beforeLoss(this.#table, "the rows", { isTyping: true });
      if (!allowed.delete(tuple)) allowed.add(tuple);
      row.ariaPressed = String(allowed.has(tuple));
      const listed = `${this.#editedName}=${[...allowed].sort().join(",")}`;
      this.#tabulated = allowed.size > 0 ? listed : `FALSE${tuple.length}`;
      this.field.write(this.#tabulated);
      questionChanged(this.#table);
    };
    const state = { "aria-pressed": `${allowed.has(tuple)}` };
    const row = button(cells([...tuple]), toggle, state);
    return row;
  }
}

/** @param {string[]} texts */
function cells(texts) {
  return texts.map((text) => html("span", {}, text, " "));
}
