// The problem as it is being edited. Skills are held by identity, so that they can be renamed.

/** @import { Exact } from "../server/json.js" */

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
 */

/** @typedef {{ name: string, need: string }} Skill */
/** @typedef {{ name: string, cost: string, role: string, skills: Set<Skill> }} Person */

export class Roster {
  /** @param {Problem} problem */
  constructor(problem) {
    /** @type {Skill[]} */
    this.skills = problem.skills.map(({ name, need }) => ({ name, need: String(need) }));
    /** @type {Person[]} */
    this.people = problem.candidates.map(({ name, cost, hired, excluded, skills }) => ({
      name,
      cost: String(cost),
      role: hired ? "required" : excluded ? "excluded" : "optional",
      skills: new Set(this.skills.filter((skill) => skills.includes(skill.name))),
    }));
  }

  addPerson() {
    const name = unusedName("Person", this.people);
    const cost = this.people.at(-1)?.cost ?? "1";
    this.people.push({ name, cost, role: "optional", skills: new Set() });
  }

  addSkill() {
    this.skills.push({ name: unusedName("Skill", this.skills), need: "1" });
  }

  /** @param {Person | Skill} entry */
  remove(entry) {
    this.people = this.people.filter((person) => person !== entry);
    this.skills = this.skills.filter((skill) => skill !== entry);
  }

  /** @returns {Problem} */
  toProblem() {
    return {
      skills: this.skills.map(({ name, need }) => ({ name, need: Number(need) })),
      candidates: this.people.map(({ name, cost, role, skills }) => ({
        name,
        cost,
        hired: role === "required",
        excluded: role === "excluded",
        skills: this.skills.filter((skill) => skills.has(skill)).map((skill) => skill.name),
      })),
    };
  }
}

/**
 * @param {string} stem
 * @param {{ name: string }[]} taken
 */
function unusedName(stem, taken) {
  for (let number = taken.length + 1; ; number++) {
    const name = `${stem} ${number}`;
    if (!taken.some((entry) => entry.name === name)) return name;
  }
}
