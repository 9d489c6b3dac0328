/** Why a question got no answer, and which input is to blame if that is known. */
export class Refusal extends Error {
  /**
   * The settings that it mentions.
   * @type {string[]}
   */
  mentions = [];

  /**
   * @param {string} message
   * @param {{ field?: string | null, file?: string | null, line?: number | null }} [place]
   */
  constructor(message, { field, file, line } = {}) {
    super(message);
    this.field = field ?? undefined;
    this.file = file ?? undefined;
    this.line = line ?? undefined;
  }
}

/** A refusal that no input is to blame for, so that asking again may help. */
export class Unavailable extends Refusal {}

/**
 * Whether it is the question that was refused, so that asking again would not help.
 * @param {unknown} error
 * @returns {error is Refusal}
 */
export function isAboutInput(error) {
  return error instanceof Refusal && !(error instanceof Unavailable);
}
