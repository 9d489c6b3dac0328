// Each certificate is made on the spot, so none can fall behind its format.

/** @import { Question } from "../server/ask.js" */

/**
 * @typedef {object} Recipe
 * @property {string} id Its name in a draft.
 * @property {string} title
 * @property {Question} question
 * @property {(certificate: string) => string} [forge]
 */

const STAFF = `name,cost,skills
Ana,30,Maths;Physics
Bo,20,Maths;Music
Chen,15,Physics
`;

/** @type {Question} */
const TEAM = {
  command: "cover",
  request: { files: ["staff.csv"] },
  files: { "staff.csv": { text: STAFF } },
};

/** @type {Recipe[]} */
export const RECIPES = [
  { id: "team", title: "A cheapest team", question: TEAM },
  {
    id: "game",
    title: "A lost game",
    question: { command: "game solve", request: { position: ["chomp", "3,2"] } },
  },
  {
    id: "gadget",
    title: "An impossible gadget",
    question: { command: "gadget find", request: { target: "ONE", using: ["CH"] } },
  },
  {
    id: "forgery",
    title: "A forgery",
    question: TEAM,
    forge: (certificate) => {
      const genuine = JSON.parse(certificate);
      const dearer = { cost: 50, lower_bound: 50, chosen: ["Ana", "Bo"] };
      return JSON.stringify({ ...genuine, claim: { ...genuine.claim, ...dearer } });
    },
  },
];
