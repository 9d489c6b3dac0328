import { stringifyExactly } from "../server/json.js";
import { AnswerPanel } from "../ui/answer-panel.js";
import { Complaint } from "../ui/complaint.js";
import { button, html, refill } from "../ui/dom.js";
import { exportButtons } from "../ui/exports.js";
import { Form } from "../ui/form.js";
import { fieldRow, folded } from "../ui/layout.js";
import { remark } from "../ui/prose.js";
import { Leftovers } from "../work/leftovers.js";
import { askAndDraw } from "./answer.js";
import { downloadMatrix } from "./downloads.js";
import { EXAMPLES } from "./examples.js";
import { CoverFields } from "./fields.js";
import { Matrix } from "./matrix.js";
import { Roster } from "./roster.js";
import { Rules } from "./rules.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { Refusal } from "../server/refusal.js" */
/** @import { View } from "../ui/view.js" */
/** @import { Draft } from "../work/draft.js" */
/** @import { Problem } from "./roster.js" */
/** @import { Column } from "./rules.js" */

/**
 * The answer of `cover read`.
 * @typedef {object} Reading
 * @property {Problem | null} problem
 * @property {"size" | "terms" | null} obstacle
 * @property {Column[]} columns
 */

const OBSTACLES = {
  size: "This problem is too large to edit here, so it is solved from its file.",
  terms: "A matrix would not show all that this file says, so it is solved as it is.",
};

/** @type {View} */
export const coverView = {
  title: "Cover",
  name: "cover",
  question: "Who should be on the team?",
  introduction: "Find the cheapest team that holds every skill as often as it is needed.",
  examples: EXAMPLES,
  build: () => new CoverView(),
};

/** Where a matrix is shown, it is the matrix that is solved, and never the file behind it. */
class CoverView {
  #fields = new CoverFields();
  #table = this.#fields.table;
  #roster = new Roster();
  #matrix = new Matrix(this.#roster, this.#fields.need);
  #rules = new Rules();
  #reading = new Form([
    this.#table,
    this.#fields.points,
    this.#fields.within,
    ...this.#fields.reading,
  ]);
  #wishes = new Form([this.#fields.alternatives, this.#fields.partial, ...this.#fields.limits]);
  /** What the matrix has a place for, if there is one. */
  #unseen = new Form([this.#fields.need, ...this.#fields.roles]);
  #all = new Form([this.#reading, this.#wishes, this.#unseen].flatMap((form) => form.fields));

  /**
   * The last reading that came to an end, and what it was of.
   * @type {{ subject: string, problem: Problem | null, notes: string[] } | undefined}
   */
  #read;

  #leftovers = new Leftovers(this.#table, EXAMPLES, {
    particular: [...this.#fields.ofOneFile, this.#rules],
    general: [this.#fields.need, this.#fields.partial],
  });
  #complaint = new Complaint();
  #origin = html("h2");
  #editor = html(
    "div",
    { class: "stack", hidden: true },
    [this.#complaint.element, this.#matrix.element],
    html(
      "div",
      { class: "buttons" },
      button("Add a person", () => this.#matrix.addPerson()),
      button("Add a skill", () => this.#matrix.addSkill()),
      exportButtons([
        { label: "Download matrix", run: (ask) => downloadMatrix(this.#ofMatrix(), ask) },
      ]),
    ),
  );
  #obstacle = remark();
  #withoutEditor = html("div", { class: "stack" }, this.#obstacle, fieldRow(this.#fields.roles));

  panel = new AnswerPanel();
  input = [
    html("div", { class: "input-heading" }, this.#origin, this.#table.invitation),
    this.#leftovers.element,
    this.#table.element,
    this.#editor,
    this.#withoutEditor,
    fieldRow([this.#fields.need, this.#fields.alternatives]),
    this.#fields.partial.element,
    folded("Budget and limits", fieldRow(this.#fields.limits)),
    folded("Rules", this.#rules.element),
    folded("Sites and distances", this.#fields.within.element, this.#fields.points.element),
    folded("How to read the file", fieldRow(this.#fields.reading)),
  ];

  constructor() {
    this.#table.element.addEventListener("replace", () => {
      this.#roster.restore({});
      this.#matrix.draw();
    });
  }

  save() {
    return { ...this.#all.save(), ...this.#rules.save(), ...this.#roster.save() };
  }

  /** @param {Draft} draft */
  restore(draft) {
    for (const part of [this.#all, this.#rules, this.#roster]) part.restore(draft);
    this.#leftovers.dismiss();
    this.#matrix.draw();
  }

  update() {
    this.#all.clearComplaints();
    this.#rules.complaint.clear();
    this.#complaint.clear();
    const edited = this.#roster.isEdited && html("span", {}, " edited");
    refill(this.#origin, this.#table.fileName ?? "Candidates", edited);
    this.panel.show(
      (ask) => this.#answer(ask),
      (refusal) => this.#complain(refusal),
    );
  }

  /** @param {Ask} ask */
  async #answer(ask) {
    const subject = JSON.stringify(this.#reading.save());
    const read = this.#read?.subject === subject ? this.#read : await this.#readFile(ask, subject);
    const { command, request, files } = read.problem ? this.#ofMatrix() : await this.#ofFile();
    const unseen = read.problem ? {} : this.#unseen.flags();
    const terms = { ...unseen, ...this.#wishes.flags(), ...this.#rules.flags() };
    const { answer, content } = await askAndDraw(ask, this.panel, {
      question: { command, request: { ...request, ...terms }, files },
      notes: read.problem ? read.notes : [],
      mayHaveWeights: read.problem === null,
    });
    const short = [...answer.shortfalls.map(({ skill }) => skill), ...(answer.unmet ?? [])];
    this.#matrix.mark(answer.chosen, short);
    return content;
  }

  /**
   * @param {Ask} ask
   * @param {string} subject
   */
  async #readFile(ask, subject) {
    // The matrix is still that of an earlier file, or of an earlier way to read this one.
    this.#read = undefined;
    this.#editor.inert = true;
    /** @type {Reply<Reading>} */
    const { answer, notes } = await ask({ ...(await this.#ofFile()), command: "cover read" });
    const hasSites = this.#fields.within.text !== "";
    const problem = hasSites ? null : answer.problem;
    this.#rules.offer(answer.columns);
    this.#obstacle.textContent = answer.obstacle && !hasSites ? OBSTACLES[answer.obstacle] : "";
    this.#withoutEditor.hidden = problem !== null;
    this.#showMatrix(problem);
    return (this.#read = { subject, problem, notes });
  }

  /** @param {Problem | null} problem */
  #showMatrix(problem) {
    this.#roster.read(problem ?? { skills: [], candidates: [] });
    if (problem) this.#matrix.draw();
    else this.#matrix.clear();
    this.#editor.hidden = problem === null;
    this.#editor.inert = false;
    // A table that is being typed stays in sight.
    this.#table.element.hidden = problem !== null && document.activeElement !== this.#table.control;
  }

  /** @returns {Promise<Question>} */
  async #ofFile() {
    const { points } = this.#fields;
    const flags = this.#reading.flags();
    const table = await this.#table.upload();
    const places = points.isEmpty ? undefined : await points.upload({ beside: table.name });
    const request = { files: [table.name], points: places?.name, ...flags };
    return { command: "cover", request, files: { ...table.files, ...places?.files } };
  }

  /** @returns {Question} */
  #ofMatrix() {
    const files = { matrix: { text: stringifyExactly(this.#matrix.read()) } };
    return { command: "cover", request: { files: ["matrix"], decimal_mark: "point" }, files };
  }

  /** @param {Refusal} refusal */
  #complain(refusal) {
    if (this.#read === undefined) {
      this.#showMatrix(null);
      this.#withoutEditor.hidden = true;
    }
    this.#matrix.mark([], []);
    const field = this.#rules.areToBlame(refusal) ? this.#rules : this.#all.culprit(refusal);
    if (!this.#read?.problem) return (field ?? this.#table).complain(refusal);
    // The user never saw the file that the matrix is sent as.
    refusal.message = refusal.message.replace(/^matrix[^:]*: /, "");
    if (field) field.complain(refusal);
    else this.#complaint.show(refusal.message, this.#matrix.invalidCell());
  }
}
