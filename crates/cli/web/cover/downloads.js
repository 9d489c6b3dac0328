// The question of the Cover view as a file, which the page and the command both read.

import { Refusal, isAboutInput } from "../server/refusal.js";
import { download } from "../ui/exports.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { Problem } from "./roster.js" */

/** @typedef {Reply<{ problem: Problem }>} Read */

const NO_WAY_BACK =
  "Some name or column in matrix.csv would be read otherwise if you dropped it here again. " +
  "“Download problem” keeps everything exactly.";

/**
 * With its budget and its rules.
 * @param {Question} question
 * @param {Ask} ask
 */
export async function downloadProblem(question, ask) {
  const { answer } = await read(question, ask);
  download("problem.json", `${JSON.stringify(answer.problem)}\n`);
}

/**
 * A table cannot say that a column of yes and no is no skill, or that a skill called Notes is one.
 * So it is read back, and the user hears if that would change it without a question.
 * @param {Question} question
 * @param {Ask} ask
 */
export async function downloadMatrix(question, ask) {
  const { answer, formats } = await read({ ...question, formats: ["csv"] }, ask);
  download("matrix.csv", formats.csv);
  const files = { "matrix.csv": { text: formats.csv } };
  const again = await read({ ...question, request: { files: ["matrix.csv"] }, files }, ask).catch(
    (error) => {
      if (!isAboutInput(error)) throw error;
    },
  );
  if (again && JSON.stringify(again.answer.problem) !== JSON.stringify(answer.problem)) {
    throw new Refusal(NO_WAY_BACK);
  }
}

/**
 * @param {Question} question
 * @param {Ask} ask
 * @returns {Promise<Read>}
 */
function read({ request, ...rest }, ask) {
  return ask({ ...rest, command: "cover read", request: { ...request, with_problem: true } });
}
