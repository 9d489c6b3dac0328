// Errors and notes mention settings. The page calls each what its own control is called.

/**
 * @typedef {object} Setting
 * @property {string} setting The field of the request.
 * @property {string | null} value What is suggested for it. A switch has none.
 * @property {string} flag The command's words for both.
 */

/**
 * A message is a list of these; see crates/page/src/pieces.rs.
 * @typedef {string | Setting} Piece
 */

/**
 * As in: add “Column” set to Id. A setting that has no control in `view` stays a flag.
 * @param {Piece[]} pieces
 * @param {Element | null} [view]
 */
export function worded(pieces, view) {
  return pieces.map((piece) => (typeof piece === "string" ? piece : named(piece, view))).join("");
}

/** @param {Piece[]} pieces */
export function settingsIn(pieces) {
  return pieces.flatMap((piece) => (typeof piece === "string" ? [] : [piece.setting]));
}

/**
 * @param {string} setting
 * @param {Element | null} [view]
 */
export function labelOf(setting, view) {
  const label = view?.querySelector(`label[data-setting="${CSS.escape(setting)}"]`);
  return label instanceof HTMLLabelElement ? label : undefined;
}

/**
 * @param {Setting} setting
 * @param {Element | null} [view]
 */
function named({ setting, value, flag }, view) {
  const label = labelOf(setting, view);
  if (label === undefined) return flag;
  const name = `“${label.textContent}”`;
  if (value === null) return name;
  // A menu shows words of its own for its values.
  const options = label.control instanceof HTMLSelectElement ? [...label.control.options] : [];
  return `${name} set to ${options.find((option) => option.value === value)?.text ?? value}`;
}
