/** @import { Refusal } from "../server/refusal.js" */
/** @import { Draft } from "../work/draft.js" */
/** @import { Field } from "./fields.js" */

/** Fields that together make a request. */
export class Form {
  /** @param {Field[]} fields */
  constructor(fields) {
    this.fields = fields;
  }

  /**
   * The request's flags.
   * @throws {Refusal}
   */
  flags() {
    const flags = this.fields.filter((field) => field.flag !== undefined);
    return Object.fromEntries(flags.map((field) => [field.name, field.read()]));
  }

  /** @returns {Draft} */
  save() {
    return Object.assign({}, ...this.fields.map((field) => field.save()));
  }

  /** @param {Draft} draft Fields that it lacks are emptied. */
  restore(draft) {
    for (const field of this.fields) field.restore(draft);
  }

  /**
   * The field that a refusal names, or else the one that holds the file at fault.
   * @param {Refusal} refusal
   */
  culprit({ field: setting, file }) {
    const named = this.fields.find((field) => field.setting === setting);
    return named ?? this.fields.find((field) => file !== undefined && field.sentAs === file);
  }

  clearComplaints() {
    for (const field of this.fields) field.complaint.clear();
  }
}
