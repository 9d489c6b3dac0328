// The lists and tables under the headline of a cover.

import { html } from "../ui/dom.js";
import { remark, section } from "../ui/prose.js";
import { table } from "../ui/table.js";
import { counted, grouped, listed } from "../ui/words.js";

/** @import { Member, Scenario, Staffing, Team, Wording } from "./answer.js" */

/**
 * @param {Staffing} answer
 * @param {Wording} words
 */
export function sections(answer, words) {
  const { unmet = [], rules = [] } = answer;
  const hasTeam = answer.cost !== null;
  return [
    answer.shortfalls.length > 0 && shortfalls(answer, words),
    Boolean(answer.clash?.length) && clash(answer),
    answer.members.length > 0 && members(answer, words),
    hasTeam && unmet.length > 0 && section("Not covered", html("p", {}, listed(unmet, 20))),
    hasTeam && rules.length > 0 && bindingRules(answer, words),
    answer.thin_skills.length > 0 && thinSkills(answer, words),
    answer.alternatives.length > 0 && alternatives(answer, words),
  ];
}

/**
 * @param {Staffing} answer
 * @param {Wording} words
 */
function shortfalls({ shortfalls }, { holder }) {
  return section(
    `Too few ${holder}s`,
    table(shortfalls, [
      { heading: "For", cell: ({ skill }) => skill },
      { heading: "Needed", cell: ({ need }) => grouped(need), isNumber: true },
      { heading: "Available", cell: ({ available }) => grouped(available), isNumber: true },
    ]),
  );
}

/** @param {Staffing} answer */
function clash({ clash = [], clash_is_irreducible }) {
  const items = clash.map(({ text }) => html("li", {}, text));
  return section(
    "The clash",
    html("p", {}, "These cannot hold together:"),
    html("ul", { class: "clash" }, items),
    clash_is_irreducible
      ? remark("Without any one of them, the others can. There may be other clashes too.")
      : remark("Fewer of them may clash already."),
  );
}

/**
 * @param {Staffing} answer
 * @param {Wording} words
 */
function members({ members }, { team, money }) {
  const name = (/** @type {Member} */ { name, hired, count = 1 }) => [
    count > 1 && `${grouped(count)} × `,
    html("b", {}, name),
    hired && [" ", html("span", { class: "tag" }, "required")],
  ];
  const isAssigned = members.some((member) => member.assigned);
  return section(
    `The ${team}`,
    table(members, [
      { heading: "Name", cell: name },
      isAssigned
        ? { heading: "Assigned to", cell: ({ assigned = [] }) => listed(assigned, Infinity) || "–" }
        : { heading: "Short without them", cell: ({ needed_for }) => listed(needed_for, 4) || "–" },
      { heading: "Cost", cell: ({ cost }) => money(cost), isNumber: true },
    ]),
  );
}

/**
 * @param {Staffing} answer
 * @param {Wording} words
 */
function bindingRules({ rules = [] }, { team, money }) {
  const binding = rules.filter(({ binds }) => binds);
  const open = rules.filter(({ binds }) => binds === null).length;
  const described = (/** @type {Scenario | null} */ best) => {
    const weight = best?.covered_weight ?? null;
    const price = `costs ${money(best?.cost ?? 0)}`;
    return weight === null ? price : `covers ${grouped(weight)} and ${price}`;
  };
  const rest = binding.length > 0 ? "any one other rule" : "any one rule";
  return section(
    "Rules that bind",
    binding.length > 0 &&
      table(binding, [
        { heading: "Rule", cell: ({ text }) => text },
        { heading: `Without it, a ${team}`, cell: ({ without }) => described(without) },
      ]),
    open > 0 && remark(`For ${counted(open, "rule")}, that was not worked out.`),
    open === 0 && binding.length < rules.length && remark(`Dropping ${rest} would gain nothing.`),
  );
}

/**
 * @param {Staffing} answer
 * @param {Wording} words
 */
function thinSkills({ thin_skills }, { team, skill, holder }) {
  const names = (/** @type {boolean} */ hasSpare) =>
    thin_skills.filter((each) => each.available > each.need === hasSpare).map(({ skill }) => skill);
  const line = (/** @type {string} */ where, /** @type {string[]} */ skills) =>
    skills.length > 0 &&
    html("p", {}, `No spare ${holder} ${where}: `, html("b", {}, listed(skills)));
  return section(
    counted(thin_skills.length, `thin ${skill}`),
    line(`in the ${team}`, names(true)),
    line("among all candidates", names(false)),
    remark(`One absence would leave such a ${skill} short.`),
  );
}

/**
 * @param {Staffing} answer
 * @param {Wording} words
 */
function alternatives({ alternatives, members, unmet }, { team, money }) {
  const best = members.map(({ name, count }) => times(name, count));
  const names = (/** @type {Team} */ { chosen, counts }) =>
    chosen.map((name, index) => times(name, counts?.[index]));
  const covers = (/** @type {Team} */ { covered_weight = 0 }) => grouped(covered_weight);
  return section(
    `Next best ${team}s`,
    table(alternatives, [
      { heading: "With", cell: (other) => listed(without(names(other), best), 4) || "–" },
      { heading: "In place of", cell: (other) => listed(without(best, names(other)), 4) || "–" },
      ...(unmet ? [{ heading: "Covers", cell: covers, isNumber: true }] : []),
      { heading: "Cost", cell: ({ cost }) => money(cost), isNumber: true },
    ]),
  );
}

/** @param {string} name */
function times(name, count = 1) {
  return count === 1 ? name : `${grouped(count)} × ${name}`;
}

/**
 * @param {string[]} names
 * @param {string[]} others
 */
function without(names, others) {
  const excluded = new Set(others);
  return names.filter((name) => !excluded.has(name));
}
