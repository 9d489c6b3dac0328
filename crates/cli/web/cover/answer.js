// Draws the answer of `hardnut cover`.

import { html } from "../ui/dom.js";
import { certificateExports, certify, exportButtons, readyFile } from "../ui/exports.js";
import { notes, remark, section, verdict } from "../ui/prose.js";
import { table } from "../ui/table.js";
import { counted, grouped, listed } from "../ui/words.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { Exact } from "../server/json.js" */
/** @import { Problem } from "./roster.js" */

/** @typedef {{ skill: string, need: number, available: number }} Supply */

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {Exact} cost
 * @property {boolean} hired
 * @property {string[]} needed_for
 */

/**
 * @typedef {object} Staffing
 * @property {"optimal" | "feasible" | "infeasible" | "unknown"} status
 * @property {Exact | null} cost
 * @property {Exact | null} lower_bound
 * @property {string[]} chosen
 * @property {Member[]} members
 * @property {Supply[]} shortfalls
 * @property {Supply[]} thin_skills
 * @property {{ cost: Exact, chosen: string[] }[]} alternatives
 * @property {boolean} complete
 * @property {Problem} [problem]
 */

/** No file has a slash in its name. */
const SHOWN_ANSWER = "shown/answer";

/**
 * Whether the problem has a budget, rules or reuse, as one in JSON may.
 * @param {Staffing} answer
 */
export function hasTerms(answer) {
  const hasCounts = answer.members.some((member) => "count" in member);
  return hasCounts || ["total_weight", "clash", "rules"].some((field) => field in answer);
}

/**
 * @param {Question} question
 * @param {Reply<Staffing>} reply
 */
export function coverAnswer(question, { answer, formats, notes: remarks }) {
  if (hasTerms(answer)) {
    const advice = "This page cannot show those. Give the file to the command hardnut cover.";
    return [verdict("open", "The problem has a budget, rules or reuse", advice)];
  }
  const hasTeam = answer.cost !== null;
  const team = hasTeam ? [readyFile("Download team", "team.csv", formats.csv)] : [];
  const proof = certificateExports((ask) => certifyTeam(question, answer, ask));
  return [
    headline(answer),
    answer.shortfalls.length > 0 && shortfalls(answer),
    answer.members.length > 0 && members(answer),
    answer.thin_skills.length > 0 && thinSkills(answer),
    answer.alternatives.length > 0 && alternatives(answer),
    answer.status !== "unknown" && exportButtons([...team, ...proof]),
    notes(remarks),
  ];
}

/**
 * Proves the team that is shown. Another search might find another.
 * @param {Question} question
 * @param {Staffing} answer
 * @param {Ask} ask
 */
function certifyTeam({ command, request, files }, { chosen, cost, lower_bound }, ask) {
  // Written by hand, since a long number is held as a string.
  const text = `{"chosen":${JSON.stringify(chosen)},"cost":${cost},"lower_bound":${lower_bound}}`;
  const again = {
    command,
    request: { ...request, prove: SHOWN_ANSWER, alternatives: 0 },
    files: { ...files, [SHOWN_ANSWER]: { text } },
  };
  return certify(again, ask, { chosen, cost, complete: true });
}

/** @param {Staffing} answer */
function headline({ status, cost, lower_bound, chosen, shortfalls, complete }) {
  const team = `A team of ${grouped(chosen.length)} costs ${grouped(cost ?? 0)}`;
  const bound = `no team costs less than ${grouped(lower_bound ?? 0)}`;
  switch (status) {
    case "optimal": {
      const needs = shortfalls.length > 0 ? "as much of each need as can be met" : "every need";
      const cut = !complete && " The search for alternatives was cut short.";
      return verdict(
        "good",
        team,
        `It meets ${needs}, and it is proved that none is cheaper.`,
        cut,
      );
    }
    case "feasible":
      return verdict("open", team, `It is the best so far. All that is proved is that ${bound}.`);
    case "infeasible":
      return verdict("bad", "No team exists", "Some skills have fewer holders than they need.");
    default:
      return verdict("open", "No team was found yet", `The search was cut short; ${bound}.`);
  }
}

/** @param {Staffing} answer */
function shortfalls({ shortfalls }) {
  return section(
    "Too few holders",
    table(shortfalls, [
      { heading: "Skill", cell: ({ skill }) => skill },
      { heading: "Needed", cell: ({ need }) => grouped(need), isNumber: true },
      { heading: "Available", cell: ({ available }) => grouped(available), isNumber: true },
    ]),
  );
}

/** @param {Staffing} answer */
function members({ members }) {
  const tag = () => html("span", { class: "tag" }, "required");
  return section(
    "The team",
    table(members, [
      { heading: "Name", cell: ({ name, hired }) => [html("b", {}, name), hired && [" ", tag()]] },
      { heading: "Short without them", cell: ({ needed_for }) => listed(needed_for, 4) || "–" },
      { heading: "Cost", cell: ({ cost }) => grouped(cost), isNumber: true },
    ]),
  );
}

/** @param {Staffing} answer */
function thinSkills({ thin_skills }) {
  const names = (/** @type {boolean} */ hasSpare) =>
    thin_skills.filter((each) => each.available > each.need === hasSpare).map(({ skill }) => skill);
  const line = (/** @type {string} */ where, /** @type {string[]} */ skills) =>
    skills.length > 0 && html("p", {}, `No spare holder ${where}: `, html("b", {}, listed(skills)));
  return section(
    counted(thin_skills.length, "thin skill"),
    line("in the team", names(true)),
    line("among all candidates", names(false)),
    remark("One absence would leave such a skill short."),
  );
}

/** @param {Staffing} answer */
function alternatives({ alternatives, chosen: best }) {
  return section(
    "Next best teams",
    table(alternatives, [
      { heading: "With", cell: ({ chosen }) => listed(without(chosen, best), 4) },
      { heading: "In place of", cell: ({ chosen }) => listed(without(best, chosen), 4) },
      { heading: "Cost", cell: ({ cost }) => grouped(cost), isNumber: true },
    ]),
  );
}

/**
 * @param {string[]} names
 * @param {string[]} others
 */
function without(names, others) {
  const excluded = new Set(others);
  return names.filter((name) => !excluded.has(name));
}
