import { Refusal } from "../server/refusal.js";
import { joinByArrowKeys } from "../ui/arrow-keys.js";
import { button, html, refill } from "../ui/dom.js";
import { VERBATIM } from "../ui/fields.js";
import { Roster } from "./roster.js";

/** @import { Attributes } from "../ui/dom.js" */
/** @import { Staffing } from "./answer.js" */
/** @import { Person, Problem, Skill } from "./roster.js" */

const ROLES = ["optional", "required", "excluded"];

/** What each kind of cell takes. The title is also the complaint about anything else. */
const NAME = { pattern: ".*\\S.*", title: "a name cannot be empty" };
const COST = { pattern: "\\d+(\\.\\d+)?", title: "a cost is a number such as 1200 or 12.50" };
const NEED = { pattern: "\\d{1,9}", title: "a need is a whole number, such as 2" };

/** People against skills, as a table to edit. */
export class Matrix {
  #table = html("table", { class: "matrix", "aria-label": "Who holds which skill" });
  #roster = new Roster({ skills: [], candidates: [] });
  #onEdit;
  element = html("div", { class: "scroller" }, this.#table);

  /** @param {(event: Event, part?: string) => void} onEdit Is told which property was typed. */
  constructor(onEdit) {
    this.#onEdit = onEdit;
  }

  /** @param {Problem} problem */
  write(problem) {
    this.#roster = new Roster(problem);
    this.#draw();
  }

  /** @throws {Refusal} */
  read() {
    const cell = this.invalidCell();
    if (cell) throw new Refusal(cell.title);
    return this.#roster.toProblem();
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

  /** @param {Pick<Staffing, "chosen" | "shortfalls">} answer */
  mark({ chosen, shortfalls }) {
    const short = shortfalls.map(({ skill }) => skill);
    this.#table.querySelectorAll("tbody tr").forEach((row, index) => {
      row.classList.toggle("chosen", chosen.includes(this.#roster.people[index].name));
    });
    this.#table.querySelectorAll("tfoot .need").forEach((cell, index) => {
      cell.classList.toggle("short", short.includes(this.#roster.skills[index].name));
    });
  }

  /** @param {string} [newCell] The id of a name to be typed next. */
  #reshape(newCell) {
    this.#draw();
    const cell = newCell && this.#table.querySelector(`#${newCell}`);
    if (cell instanceof HTMLInputElement) cell.select();
    this.#onEdit(new Event("reshape"));
  }

  #draw() {
    const { people, skills } = this.#roster;
    const boxes = people.map((person, row) =>
      skills.map((skill, column) => this.#box(person, skill, `person-${row} skill-${column}`)),
    );
    joinByArrowKeys(boxes);
    const rows = people.map((person, row) => this.#row(person, row, boxes[row]));
    refill(this.#table, this.#head(), html("tbody", {}, rows), this.#foot());
  }

  #head() {
    const skills = this.#roster.skills.map((skill, column) => {
      const naming = { ...NAME, id: `skill-${column}`, "aria-label": `Skill ${column + 1}` };
      return html("td", { class: "skill" }, this.#cell(skill, "name", naming));
    });
    const [name, cost, role] = ["Name", "Cost", "Role"].map((title) =>
      html("th", { scope: "col", id: `matrix-${title}` }, title),
    );
    return html("thead", {}, html("tr", {}, name, skills, cost, role, html("td")));
  }

  /**
   * @param {Person} person
   * @param {number} row
   * @param {HTMLElement[]} boxes
   */
  #row(person, row, boxes) {
    const id = `person-${row}`;
    const roles = ROLES.map((role) => html("option", { selected: role === person.role }, role));
    const role = html("select", { "aria-labelledby": `matrix-Role ${id}` }, roles);
    role.addEventListener("input", (event) => {
      person.role = role.value;
      this.#onEdit(event);
    });
    const costing = { ...COST, inputmode: "decimal", "aria-labelledby": `matrix-Cost ${id}` };
    const cells = [
      this.#cell(person, "name", { ...NAME, id, "aria-label": `Person ${row + 1}` }),
      ...boxes,
      this.#cell(person, "cost", { ...costing, class: "number" }),
      role,
      this.#remover(person, id),
    ];
    return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  }

  #foot() {
    const { skills } = this.#roster;
    const needs = skills.map((skill, column) => {
      const label = { "aria-labelledby": `matrix-Need skill-${column}`, inputmode: "numeric" };
      return html("td", { class: "need" }, this.#cell(skill, "need", { ...NEED, ...label }));
    });
    const removers = skills.map((skill, column) =>
      html("td", {}, this.#remover(skill, `skill-${column}`)),
    );
    const heading = html("th", { scope: "row", id: "matrix-Need" }, "Need");
    return html(
      "tfoot",
      {},
      html("tr", {}, heading, needs, html("td", { colspan: 3 })),
      html("tr", {}, html("td"), removers, html("td", { colspan: 3 })),
    );
  }

  /**
   * @template {string} Part
   * @param {Record<Part, string>} entry
   * @param {Part} part
   * @param {Attributes} attributes
   */
  #cell(entry, part, attributes) {
    const usual = { type: "text", required: true, size: 6, value: entry[part], ...VERBATIM };
    const input = html("input", { ...usual, ...attributes });
    input.addEventListener("input", (event) => {
      entry[part] = input.value;
      this.#onEdit(event, part);
    });
    return input;
  }

  /**
   * @param {Person} person
   * @param {Skill} skill
   * @param {string} names The ids of the cells that name the two.
   */
  #box(person, skill, names) {
    const checked = person.skills.has(skill);
    const box = html("input", { type: "checkbox", checked, "aria-labelledby": names });
    box.addEventListener("input", (event) => {
      if (box.checked) person.skills.add(skill);
      else person.skills.delete(skill);
      this.#onEdit(event);
    });
    return box;
  }

  /**
   * @param {Person | Skill} entry
   * @param {string} nameId
   */
  #remover(entry, nameId) {
    const id = `remove-${nameId}`;
    const remove = () => {
      this.#roster.remove(entry);
      this.#reshape();
    };
    const label = { id, "aria-label": "Remove", "aria-labelledby": `${id} ${nameId}` };
    return button("×", remove, { class: "remove", "data-key": id, ...label });
  }
}
