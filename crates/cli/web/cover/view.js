import { uploadOfFile, uploadOfText, filesOf } from "../server/upload.js";
import { AnswerPanel } from "../ui/answer-panel.js";
import { Complaint } from "../ui/complaint.js";
import { button, html } from "../ui/dom.js";
import { CheckField, ListField, NumberField } from "../ui/fields.js";
import { acceptFiles } from "../ui/file-drop.js";
import { Form, afterTyping } from "../ui/form.js";
import { exampleButtons, fieldRow, folded, view } from "../ui/layout.js";
import { remark } from "../ui/prose.js";
import { coverAnswer, hasTerms } from "./answer.js";
import { EXAMPLES } from "./examples.js";
import { Matrix } from "./matrix.js";
import { LARGEST_COUNT, readingFields } from "./reading.js";

/** @import { Ask, Question, Reply } from "../server/ask.js" */
/** @import { Refusal } from "../server/refusal.js" */
/** @import { NamedUpload } from "../server/upload.js" */
/** @import { Staffing } from "./answer.js" */
/** @import { Problem } from "./roster.js" */

/** A larger problem is solved from its file, with no matrix to edit. */
const MOST_IN_A_MATRIX = { bytes: 1_000_000, people: 150, skills: 40 };

export function coverView() {
  const cover = new CoverView();
  cover.openExample(EXAMPLES[0]);
  return view({
    name: "cover",
    question: "Who should be on the team?",
    introduction: "Find the cheapest team that holds every skill as often as it is needed.",
    examples: exampleButtons(EXAMPLES, (example) => cover.openExample(example)),
    input: cover.input,
    answer: cover.panel.element,
  });
}

/** The problem comes from a file until its matrix is first edited, and from the matrix after. */
class CoverView {
  /** @type {Promise<NamedUpload> | undefined} */
  #file;
  /** Whether the next answer's problem should replace the matrix. */
  #wantsMatrix = false;

  #need = new NumberField({
    name: "need",
    label: "Each skill needs",
    placeholder: "as in the matrix",
    most: LARGEST_COUNT,
  });
  #alternatives = new NumberField({ name: "alternatives", label: "Next best", most: 100n });
  #partial = new CheckField({ name: "partial", label: "Settle for what can be covered" });
  #roles = [
    new ListField({ name: "require", label: "Require", placeholder: "Ana; Bo" }),
    new ListField({ name: "exclude", label: "Exclude" }),
  ];
  #readingFields = readingFields();
  #wishes = new Form([this.#need, this.#alternatives, this.#partial]);
  #reading = new Form([...this.#roles, ...this.#readingFields]);

  #solveSoon = afterTyping(() => this.#solve());
  #matrix = new Matrix((event, part) => this.#edited(event, part));
  #complaint = new Complaint();
  #origin = html("h2");
  #editor = html(
    "div",
    { class: "stack" },
    this.#matrix.element,
    html("p", { class: "hint when-narrow" }, "Scroll sideways for costs and roles."),
    html(
      "div",
      { class: "buttons" },
      button("Add a person", () => this.#matrix.addPerson()),
      button("Add a skill", () => this.#matrix.addSkill()),
    ),
  );
  #withoutEditor = html(
    "div",
    { class: "stack", hidden: true },
    remark("This problem is too large to edit here, so it is solved from its file."),
    fieldRow(this.#roles),
  );
  #readingOptions = folded("How to read the file", fieldRow(this.#readingFields));

  panel = new AnswerPanel();
  input = html("div", { class: "stack" });

  constructor() {
    const chooser = acceptFiles(this.input, (file) => this.#open(file.name, uploadOfFile(file)));
    this.input.append(
      html(
        "div",
        { class: "input-heading" },
        this.#origin,
        html("div", { class: "invitation" }, "Drop a CSV, Excel or ods file, or", chooser),
      ),
      this.#complaint.element,
      this.#editor,
      this.#withoutEditor,
      fieldRow([this.#need, this.#alternatives]),
      this.#partial.element,
      this.#readingOptions,
    );
    this.#alternatives.write("3");
    for (const form of [this.#wishes, this.#reading]) {
      form.onChange(() => {
        this.#wantsMatrix = true;
        this.#solve();
      });
    }
  }

  /** @param {(typeof EXAMPLES)[number]} example */
  openExample({ file, text, need }) {
    this.#open(file, Promise.resolve(uploadOfText(file, text)), need);
  }

  /**
   * @param {string} name
   * @param {Promise<NamedUpload>} file
   */
  #open(name, file, need = "") {
    [this.#file, this.#wantsMatrix, this.#readingOptions.hidden] = [file, true, false];
    this.#origin.textContent = name;
    this.#need.write(need);
    this.#reading.fill({});
    // Until this file is solved, the matrix is still that of the last.
    [this.#editor.inert, this.#withoutEditor.hidden] = [true, true];
    this.#solve();
  }

  /**
   * @param {Event} event
   * @param {string} [part]
   */
  #edited(event, part) {
    if (this.#file) this.#origin.append(html("span", {}, " edited"));
    [this.#file, this.#wantsMatrix, this.#readingOptions.hidden] = [undefined, false, true];
    // The matrix already holds the common need, which would override whatever is typed there.
    if (part === "need" || event.type === "reshape") this.#need.write("");
    this.#solveSoon(event);
  }

  #solve() {
    for (const form of [this.#wishes, this.#reading]) form.clearComplaints();
    this.#complaint.clear();
    this.panel.show(
      (ask) => this.#answer(ask),
      (refusal) => this.#complain(refusal),
    );
  }

  /** @param {Ask} ask */
  async #answer(ask) {
    const file = (await this.#file) ?? uploadOfText("matrix", JSON.stringify(this.#matrix.read()));
    const reading = this.#file ? this.#reading.flags() : {};
    const request = { files: [file.name], ...reading, ...this.#wishes.flags() };
    /** @type {Question} */
    const question = { command: "cover", request, files: filesOf(file) };
    const with_problem = this.#wantsMatrix && file.size <= MOST_IN_A_MATRIX.bytes;
    /** @type {Reply<Staffing>} */
    const reply = await ask({
      ...question,
      request: { ...request, with_problem },
      formats: ["csv"],
    });
    // A matrix would lose the terms at its first edit.
    const problem = hasTerms(reply.answer) ? undefined : reply.answer.problem;
    if (this.#wantsMatrix) this.#showMatrix(problem);
    if (hasTerms(reply.answer)) this.#withoutEditor.hidden = true;
    this.#matrix.mark(reply.answer);
    return coverAnswer(question, reply);
  }

  /** @param {Problem | undefined} problem */
  #showMatrix(problem) {
    const fits =
      problem !== undefined &&
      problem.candidates.length <= MOST_IN_A_MATRIX.people &&
      problem.skills.length <= MOST_IN_A_MATRIX.skills;
    if (fits) this.#matrix.write(problem);
    const hasEditor = fits || this.#file === undefined;
    [this.#editor.hidden, this.#withoutEditor.hidden] = [!hasEditor, hasEditor];
    this.#editor.inert = false;
  }

  /** @param {Refusal} refusal */
  #complain(refusal) {
    const wish = this.#wishes.culprit(refusal);
    this.#matrix.mark({ chosen: [], shortfalls: [] });
    if (wish) return wish.complain(refusal);
    if (this.#file === undefined) {
      const message = refusal.message.replace(/^matrix[^:]*: /, "");
      return this.#complaint.show(message, this.#matrix.invalidCell());
    }
    // The matrix is still that of an earlier file, or of an earlier way to read this one.
    this.#editor.hidden = true;
    const field = this.#reading.culprit(refusal);
    if (field) field.complain(refusal);
    else this.#complaint.show(refusal.message);
  }
}
