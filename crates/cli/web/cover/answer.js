// Asks `hardnut cover`, and draws its answer.

import { asNumber } from "../server/json.js";
import { drawing } from "../ui/drawing.js";
import { certificateExports, certify, exportButtons, readyFile } from "../ui/exports.js";
import { notes, verdict } from "../ui/prose.js";
import { evenDecimals, grouped } from "../ui/words.js";
import { drawCurve } from "./curve.js";
import { downloadProblem } from "./downloads.js";
import { sections } from "./sections.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { Exact } from "../server/json.js" */
/** @import { AnswerPanel } from "../ui/answer-panel.js" */

/** @typedef {{ skill: string, need: number, available: number }} Supply */
/** @typedef {{ status: string, cost: Exact | null, covered_weight?: Exact | null }} Scenario */
/** @typedef {{ cost: Exact, chosen: string[], counts?: number[], covered_weight?: Exact }} Team */

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {Exact} cost
 * @property {boolean} hired
 * @property {string[]} needed_for
 * @property {number} [count]
 * @property {string[]} [assigned]
 */

/**
 * The fields from `covered_weight` to `unmet` are there under a budget.
 * @typedef {object} Staffing
 * @property {"optimal" | "feasible" | "infeasible" | "unknown"} status
 * @property {Exact | null} cost
 * @property {Exact | null} lower_bound
 * @property {Exact | null} [covered_weight]
 * @property {Exact} [total_weight]
 * @property {Exact | null} [upper_bound]
 * @property {string[]} [unmet]
 * @property {string[]} chosen
 * @property {Member[]} members
 * @property {Supply[]} shortfalls
 * @property {Supply[]} thin_skills
 * @property {Team[]} alternatives
 * @property {{ text: string }[]} [clash]
 * @property {boolean} [clash_is_irreducible]
 * @property {{ text: string, binds: boolean | null, without: Scenario | null }[]} [rules]
 * @property {boolean} complete
 */

/**
 * @typedef {object} Wording
 * @property {string} team
 * @property {string} skill
 * @property {string} holder
 * @property {string} measure Of what is covered.
 * @property {(amount: Exact) => string} money
 */

const PEOPLE = { team: "team", skill: "skill", holder: "holder" };
const SITES = { team: "selection", skill: "point", holder: "site" };

/** No file has a slash in its name. */
const SHOWN_ANSWER = "shown/answer";
const MAP = "shown/map.svg";

/**
 * @param {Ask} ask
 * @param {AnswerPanel} panel
 * @param {object} problem
 * @param {Question} problem.question
 * @param {string[]} problem.notes On how it was read.
 * @param {boolean} problem.mayHaveWeights
 */
export async function askAndDraw(ask, panel, { question, notes: earlierNotes, mayHaveWeights }) {
  const { points, within } = question.request;
  const request = { ...question.request, map: points && MAP };
  /** @type {Reply<Staffing>} */
  const reply = await ask({ ...question, request, formats: ["csv"], outputs: [MAP] });
  const { answer, formats, outputs } = reply;
  const written = evenDecimals(
    [answer, ...answer.members, ...answer.alternatives].map((it) => it.cost),
  );
  const money = (/** @type {Exact} */ amount) => grouped(written(amount));
  const words = {
    ...(within ? SITES : PEOPLE),
    measure: mayHaveWeights ? "by weight" : "skills",
    money,
  };
  const hasTeam = answer.cost !== null;
  const exports = [
    ...(hasTeam ? [readyFile(`Download ${words.team}`, `${words.team}.csv`, formats.csv)] : []),
    { label: "Download problem", run: (/** @type {Ask} */ ask) => downloadProblem(question, ask) },
    ...(answer.status === "unknown"
      ? []
      : certificateExports((ask) => prove(question, answer, ask))),
  ];
  const map = { alt: "The sites, and the points that they reach", fileName: "sites.svg" };
  const curve = (/** @type {Ask} */ ask) => drawCurve(question, answer.cost, ask);
  const content = [
    headline(answer, words),
    MAP in outputs && drawing(outputs[MAP], map),
    ...sections(answer, words),
    panel.followUp("What each budget covers", curve, { isWanted: hasTeam && "unmet" in answer }),
    exportButtons(exports),
    notes([...earlierNotes, ...reply.notes]),
  ];
  return { answer, content };
}

/**
 * @param {Staffing} answer
 * @param {Wording} words
 */
function headline(answer, words) {
  const { status, cost, lower_bound, members, shortfalls, complete } = answer;
  const { team, skill, holder, money } = words;
  const size = members.reduce((sum, { count = 1 }) => sum + count, 0);
  const price = `A ${team} of ${grouped(size)} costs ${money(cost ?? 0)}`;
  const bound = `no ${team} costs less than ${money(lower_bound ?? 0)}`;
  const cut = !complete && " The search for more than that was cut short.";
  if (status === "infeasible") {
    const lack = `Some ${skill}s have fewer ${holder}s than they need.`;
    const cause = shortfalls.length > 0 ? lack : "What is asked cannot all hold at once.";
    return verdict("bad", `No ${team} exists`, cause);
  }
  if (status === "unknown") {
    return verdict("open", `No ${team} was found yet`, `The search was cut short; ${bound}.`);
  }
  if (answer.unmet) {
    const isProved = status === "optimal";
    return verdict(isProved ? "good" : "open", price, reach(answer, words), isProved && cut);
  }
  if (status === "feasible") {
    return verdict("open", price, `It is the best so far. All that is proved is that ${bound}.`);
  }
  const needs = shortfalls.length > 0 ? "as much of each need as can be met" : "every need";
  return verdict("good", price, `It meets ${needs}, and it is proved that none is cheaper.`, cut);
}

/**
 * What is covered under a budget.
 * @param {Staffing} answer
 * @param {Wording} words
 */
function reach({ status, covered_weight, total_weight, upper_bound }, { team, measure }) {
  const covered = grouped(covered_weight ?? 0);
  const share = `It covers ${covered} of ${grouped(total_weight ?? 0)} ${measure}`;
  const limit = `no ${team} within the limits covers more`;
  return status === "optimal"
    ? `${share}. It is proved that ${limit}, or as much for less.`
    : `${share}, which is the best so far. It is proved that ${limit} than ${upper_bound}.`;
}

/**
 * Proves the team that is shown. Another search might find another.
 * @param {Question} question
 * @param {Staffing} answer
 * @param {Ask} ask
 */
function prove({ command, request, files }, answer, ask) {
  const { chosen, cost } = answer;
  const text = JSON.stringify({
    chosen,
    members: answer.members.map(({ name, count }) => ({ name, count })),
    unmet: answer.unmet ?? [],
    cost: asNumber(cost),
    lower_bound: asNumber(answer.lower_bound),
    covered_weight: asNumber(answer.covered_weight),
    upper_bound: asNumber(answer.upper_bound),
  });
  const again = {
    command,
    request: { ...request, prove: SHOWN_ANSWER, alternatives: 0 },
    files: { ...files, [SHOWN_ANSWER]: { text } },
  };
  return certify(again, ask, { chosen, cost, complete: true });
}
