// Labelled inputs. Each is named as the request's field that it fills.

import { Refusal } from "../server/refusal.js";
import { Complaint } from "./complaint.js";
import { freshId, html } from "./dom.js";

/** @import { Draft } from "../work/draft.js" */

/**
 * @typedef {object} Description
 * @property {string} name
 * @property {string} label
 * @property {string} [placeholder]
 * @property {string} [hint] A line under the input.
 * @property {boolean} [isFlag] Whether it goes into the request as it is, and shows its flag.
 * @property {string} [setting] The field of the request that it stands for, if not its name.
 */

/** What all fields share: a label, a control, and room for a complaint. */
export class Field {
  complaint = new Complaint();
  /**
   * If it holds a file, the name that this had in the last question.
   * @type {string | undefined}
   */
  sentAs;

  /**
   * @param {Description} description
   * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
   */
  constructor({ name, label, hint, isFlag = true, setting = name }, control) {
    this.name = name;
    this.title = label;
    this.setting = setting;
    this.flag = isFlag ? `--${name.replaceAll("_", "-")}` : undefined;
    this.control = control;
    control.id = freshId();
    const help = hint !== undefined && html("p", { class: "hint", id: freshId() }, hint);
    if (help) control.setAttribute("aria-describedby", help.id);
    this.label = html("label", { for: control.id, "data-setting": setting }, label);
    const heading = html(
      "div",
      { class: "field-heading" },
      this.label,
      isFlag && html("code", {}, this.flag),
    );
    this.element = html("div", { class: "field" }, heading, control, this.complaint.element, help);
  }

  /** The control's text, without spaces around it. */
  get text() {
    return this.control.value.trim();
  }

  /**
   * What goes into the request; undefined leaves the field out.
   * @returns {unknown}
   * @throws {Refusal}
   */
  read() {
    return this.text || undefined;
  }

  /** @param {string} text */
  write(text) {
    this.control.value = text;
  }

  /** @returns {Draft} */
  save() {
    return { [this.name]: this.control.value };
  }

  /** @param {Draft} draft */
  restore(draft) {
    this.write(draft[this.name] ?? "");
  }

  /** @param {Refusal} refusal */
  complain(refusal) {
    this.complaint.show(refusal.message, this.control);
  }
}

/** Keeps a browser from correcting names and notation. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

export class TextField extends Field {
  /** @param {Description} description */
  constructor(description) {
    const { placeholder } = description;
    super(description, html("input", { type: "text", placeholder, ...VERBATIM }));
  }
}

/** A whole number of any size. */
export class NumberField extends TextField {
  /** @param {Description & { most?: bigint }} description */
  constructor(description) {
    super(description);
    this.most = description.most ?? 2n ** 64n - 1n;
    this.control.inputMode = "numeric";
  }

  /** @override */
  read() {
    if (this.text === "") return undefined;
    if (/^\d+$/.test(this.text) && BigInt(this.text) <= this.most) return BigInt(this.text);
    throw new Refusal(`type a whole number from 0 to ${this.most}`, { field: this.setting });
  }
}

/** Names, with semicolons between them. */
export class ListField extends TextField {
  /** @override */
  read() {
    return namesIn(this.text);
  }
}

/** @param {string} list With semicolons between them. */
export function namesIn(list) {
  const names = list.split(";").map((name) => name.trim());
  return names.filter((name) => name !== "");
}

export class CheckField extends Field {
  /** @param {Description} description */
  constructor(description) {
    const box = html("input", { type: "checkbox" });
    super(description, box);
    this.box = box;
    this.element.classList.add("check");
    this.element.firstElementChild?.prepend(box);
  }

  /** @override */
  read() {
    return this.box.checked;
  }

  /** @override */
  save() {
    return { [this.name]: this.box.checked ? "on" : "" };
  }

  /**
   * @override
   * @param {string} text Anything but the empty string ticks the box.
   */
  write(text) {
    this.box.checked = text !== "";
  }
}

export class ChoiceField extends Field {
  /** @param {Description & { choices: [value: string, label: string][] }} description */
  constructor(description) {
    const options = description.choices.map(([value, label]) => html("option", { value }, label));
    super(description, html("select", {}, options));
  }
}
