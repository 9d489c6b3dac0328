import { Refusal } from "../server/refusal.js";
import { joinByArrowKeys } from "../ui/arrow-keys.js";
import { html, refill, remover } from "../ui/dom.js";
import { VERBATIM } from "../ui/fields.js";
import { scroller } from "../ui/table.js";
import { beforeLoss, questionChanged } from "../work/events.js";

/** @import { Attributes } from "../ui/dom.js" */
/** @import { Field } from "../ui/fields.js" */
/** @import { Entry, Roster } from "./roster.js" */

const ROLES = ["optional", "required", "excluded"];

/** What each kind of cell takes. The title is also the complaint about anything else. */
const NAME = { pattern: ".*\\S.*", title: "a name cannot be empty" };
const COST = { pattern: "\\d+(\\.\\d+)?", title: "a cost is a number such as 1200 or 12.50" };
const NEED = { pattern: "\\d{1,9}", title: "a need is a whole number, such as 2" };

/** People against skills, as a table to edit. */
export class Matrix {
  #table = html("table", { class: "matrix", "aria-label": "Who holds which skill" });
  #roster;
  #commonNeed;
  element = scroller("Matrix", this.#table);

  /**
   * @param {Roster} roster
   * @param {Field} commonNeed While it is filled, it stands in for the need of every skill.
   */
  constructor(roster, commonNeed) {
    this.#roster = roster;
    this.#commonNeed = commonNeed;
    commonNeed.control.addEventListener("input", () => {
      beforeLoss(commonNeed.control, "the common need", { isTyping: true });
      this.#table.tFoot?.replaceWith(this.#foot());
    });
  }

  /** @throws {Refusal} */
  read() {
    this.#commonNeed.read();
    const cell = this.invalidCell();
    if (cell) throw new Refusal(cell.title);
    return this.#roster.toProblem((skill) => this.#needOf(skill));
  }

  invalidCell() {
    return [...this.#table.querySelectorAll("input")].find((cell) => !cell.validity.valid);
  }

  addPerson() {
    this.#roster.addPerson();
    this.#reshape(`person-${this.#roster.people.length - 1}`);
  }

  addSkill() {
    this.#roster.addSkill();
    this.#reshape(`skill-${this.#roster.skills.length - 1}`);
  }

  /**
   * @param {string[]} chosen
   * @param {string[]} short The skills whose need is not met.
   */
  mark(chosen, short) {
    const { people, skills } = this.#roster;
    this.#table.querySelectorAll("tbody tr").forEach((row, index) => {
      row.classList.toggle("chosen", chosen.includes(this.#roster.get(people[index], "name")));
    });
    this.#table.querySelectorAll("tfoot .need").forEach((cell, index) => {
      cell.classList.toggle("short", short.includes(this.#roster.get(skills[index], "name")));
    });
  }

  draw() {
    const { people, skills } = this.#roster;
    const boxes = people.map((person, row) =>
      skills.map((skill, column) => this.#box(person, skill, `person-${row} skill-${column}`)),
    );
    joinByArrowKeys(boxes);
    const rows = people.map((person, row) => this.#row(person, row, boxes[row]));
    refill(this.#table, this.#head(), html("tbody", {}, rows), this.#foot());
  }

  clear() {
    this.#table.replaceChildren();
  }

  /** @param {Entry} skill */
  #needOf(skill) {
    return this.#commonNeed.text || this.#roster.get(skill, "need");
  }

  /** Once one skill is to differ, the common need becomes each skill's own. */
  #spreadCommonNeed() {
    if (this.#commonNeed.text === "") return;
    beforeLoss(this.#table, "the need");
    for (const skill of this.#roster.skills) this.#roster.set(skill, "need", this.#commonNeed.text);
    this.#commonNeed.write("");
  }

  /** @param {string} [newCell] The id of a name to be typed next. */
  #reshape(newCell) {
    this.draw();
    const cell = newCell && this.#table.querySelector(`#${newCell}`);
    if (cell instanceof HTMLInputElement) cell.select();
    questionChanged(this.#table);
  }

  #head() {
    const skills = this.#roster.skills.map((skill, column) => {
      const naming = { ...NAME, id: `skill-${column}`, "aria-label": `Skill ${column + 1}` };
      return html("td", { class: "skill" }, this.#cell(skill, "name", naming));
    });
    const titles = ["Name", "Cost", "Role"].map((title) =>
      html("th", { scope: "col", id: `matrix-${title}` }, title),
    );
    return html("thead", {}, html("tr", {}, titles, skills));
  }

  /**
   * The skills come last, so that however many there are, all else is in sight.
   * @param {Entry} person
   * @param {number} row
   * @param {HTMLElement[]} boxes
   */
  #row(person, row, boxes) {
    const id = `person-${row}`;
    const own = this.#roster.get(person, "role");
    const roles = ROLES.map((role) => html("option", { selected: role === own }, role));
    const role = html("select", { "aria-labelledby": `matrix-Role ${id}` }, roles);
    role.addEventListener("input", () => this.#roster.set(person, "role", role.value));
    const costing = { ...COST, inputmode: "decimal", "aria-labelledby": `matrix-Cost ${id}` };
    const name = this.#cell(person, "name", { ...NAME, id, "aria-label": `Person ${row + 1}` });
    const cells = [
      [this.#remover(person, id), name],
      this.#cell(person, "cost", { ...costing, class: "number" }),
      role,
      ...boxes,
    ];
    return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  }

  #foot() {
    const { skills } = this.#roster;
    const needs = skills.map((skill, column) => {
      const label = { "aria-labelledby": `matrix-Need skill-${column}`, inputmode: "numeric" };
      const cell = this.#cell(skill, "need", { ...NEED, ...label, value: this.#needOf(skill) });
      return html("td", { class: "need" }, cell);
    });
    const removers = skills.map((skill, column) =>
      html("td", {}, this.#remover(skill, `skill-${column}`)),
    );
    const heading = html("th", { scope: "row", id: "matrix-Need" }, "Need");
    return html(
      "tfoot",
      {},
      html("tr", {}, heading, html("td", { colspan: 2 }), needs),
      html("tr", {}, html("td"), html("td", { colspan: 2 }), removers),
    );
  }

  /**
   * @param {Entry} entry
   * @param {string} part
   * @param {Attributes} attributes
   */
  #cell(entry, part, attributes) {
    const value = this.#roster.get(entry, part);
    const usual = { type: "text", required: true, size: 6, value, ...VERBATIM };
    const input = html("input", { ...usual, ...attributes });
    input.addEventListener("input", () => {
      if (part === "need") this.#spreadCommonNeed();
      this.#roster.set(entry, part, input.value);
    });
    return input;
  }

  /**
   * @param {Entry} person
   * @param {Entry} skill
   * @param {string} names The ids of the cells that name the two.
   */
  #box(person, skill, names) {
    const checked = this.#roster.holds(person, skill);
    const box = html("input", { type: "checkbox", checked, "aria-labelledby": names });
    box.addEventListener("input", () => this.#roster.setHolds(person, skill, box.checked));
    return box;
  }

  /**
   * @param {Entry} entry
   * @param {string} nameId
   */
  #remover(entry, nameId) {
    const id = `remove-${nameId}`;
    const remove = () => {
      beforeLoss(this.#table, "the removal");
      this.#roster.remove(entry);
      this.#reshape();
    };
    const label = { id, "aria-label": "Remove", "aria-labelledby": `${id} ${nameId}` };
    return remover("×", remove, { class: "remove", "data-key": id, ...label });
  }
}
