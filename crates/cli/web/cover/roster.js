// The problem as it was read, under the user's edits.
//
// Only the edits are kept, since a dropped file must not be stored. They outlive a new way to read
// the file, so each is filed under a hash of the name that the file has, and not under a place.

import { evenDecimals } from "../ui/words.js";
import { entriesOf } from "../work/draft.js";

/** @import { Exact } from "../server/json.js" */
/** @import { Draft } from "../work/draft.js" */

/**
 * The JSON form of a problem, which `hardnut cover` reads and writes.
 * @typedef {object} Problem
 * @property {{ name: string, need: number }[]} skills
 * @property {Candidate[]} candidates
 */

/**
 * @typedef {object} Candidate
 * @property {string} name
 * @property {Exact} cost
 * @property {boolean} hired
 * @property {boolean} excluded
 * @property {string[]} skills
 * @property {Record<string, string>} [columns]
 */

/**
 * A person or a skill before any edit. A person's `parts` also have the id of each skill held.
 * @typedef {{ id: string, parts: Record<string, string>, columns?: Record<string, string> }} Entry
 */

const PREFIX = "edit/";
const YES = "yes";
const NO = "no";

export class Roster {
  /**
   * By `ID/PART`. A value has a leading `=`, since a draft cannot tell an empty text from none.
   * @type {Map<string, string>}
   */
  #edits = new Map();
  /** @type {Entry[]} */
  #people = [];
  /** @type {Entry[]} */
  #skills = [];

  /** @param {Problem} problem */
  read({ skills, candidates }) {
    const written = evenDecimals(candidates.map(({ cost }) => cost));
    const skillId = (/** @type {string} */ name) => `s${hash(name)}`;
    this.#skills = skills.map(({ name, need }) => ({
      id: skillId(name),
      parts: { name, need: String(need) },
    }));
    this.#people = candidates.map(({ name, cost, hired, excluded, skills, columns }) => {
      const role = hired ? "required" : excluded ? "excluded" : "optional";
      const held = Object.fromEntries(skills.map((skill) => [skillId(skill), YES]));
      return { id: `p${hash(name)}`, parts: { name, cost: written(cost), role, ...held }, columns };
    });
  }

  /** @returns {Draft} */
  save() {
    return Object.fromEntries([...this.#edits].map(([key, text]) => [PREFIX + key, text]));
  }

  /** @param {Draft} draft */
  restore(draft) {
    const edits = entriesOf(draft).filter(([key]) => key.startsWith(PREFIX));
    this.#edits = new Map(edits.map(([key, text]) => [key.slice(PREFIX.length), text]));
  }

  get isEdited() {
    return this.#edits.size > 0;
  }

  get people() {
    return this.#present(this.#people, "p+", { cost: "1", role: "optional" });
  }

  get skills() {
    return this.#present(this.#skills, "s+", { need: "1" });
  }

  /**
   * @param {Entry} entry
   * @param {string} part
   */
  get(entry, part) {
    return this.#edits.get(`${entry.id}/${part}`)?.slice(1) ?? entry.parts[part] ?? "";
  }

  /**
   * @param {Entry} entry
   * @param {string} part
   * @param {string} text
   */
  set(entry, part, text) {
    this.#edits.set(`${entry.id}/${part}`, `=${text}`);
  }

  /**
   * @param {Entry} person
   * @param {Entry} skill
   */
  holds(person, skill) {
    return this.get(person, skill.id) === YES;
  }

  /**
   * @param {Entry} person
   * @param {Entry} skill
   * @param {boolean} holds
   */
  setHolds(person, skill, holds) {
    this.set(person, skill.id, holds ? YES : NO);
  }

  addPerson() {
    this.#add("p+", "Person", this.people);
  }

  addSkill() {
    this.#add("s+", "Skill", this.skills);
  }

  /** @param {Entry} entry */
  remove(entry) {
    this.set(entry, "removed", YES);
  }

  /**
   * @param {(skill: Entry) => string} needOf
   * @returns {Problem}
   */
  toProblem(needOf) {
    const { people, skills } = this;
    const nameOf = (/** @type {Entry} */ entry) => this.get(entry, "name");
    return {
      skills: skills.map((skill) => ({ name: nameOf(skill), need: Number(needOf(skill)) })),
      candidates: people.map((person) => ({
        name: nameOf(person),
        cost: this.get(person, "cost"),
        hired: this.get(person, "role") === "required",
        excluded: this.get(person, "role") === "excluded",
        skills: skills.filter((skill) => this.holds(person, skill)).map(nameOf),
        columns: person.columns,
      })),
    };
  }

  /**
   * @param {Entry[]} read
   * @param {string} stem Of the ids of those that were added.
   * @param {Record<string, string>} parts What those begin with.
   * @returns {Entry[]}
   */
  #present(read, stem, parts) {
    const added = Array.from({ length: this.#countAdded(stem) }, (_, index) => ({
      id: stem + index,
      parts,
    }));
    return [...read, ...added].filter((entry) => this.get(entry, "removed") !== YES);
  }

  /** @param {string} stem */
  #countAdded(stem) {
    let count = 0;
    while (this.#edits.has(`${stem}${count}/name`)) count++;
    return count;
  }

  /**
   * @param {string} stem
   * @param {string} noun
   * @param {Entry[]} others
   */
  #add(stem, noun, others) {
    const taken = new Set(others.map((entry) => this.get(entry, "name")));
    let number = others.length + 1;
    while (taken.has(`${noun} ${number}`)) number++;
    this.set({ id: stem + this.#countAdded(stem), parts: {} }, "name", `${noun} ${number}`);
  }
}

/**
 * FNV-1a of 64 bits, over the name's UTF-8. Stored drafts depend on it.
 * @param {string} name
 */
function hash(name) {
  let state = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(name)) {
    state = BigInt.asUintN(64, (state ^ BigInt(byte)) * 0x100000001b3n);
  }
  return state.toString(36);
}
