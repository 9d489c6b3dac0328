// Builds elements. A string always becomes a text node, so no name can turn into markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | EventListener>} Attributes */

/**
 * An attribute that is false or undefined is left out, and `onclick` and its kin add listeners.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick: () => onclick(), ...attributes }, label);
}

/**
 * A button that removes something. The second half of a double click would hit whatever has moved
 * into its place, so it does nothing.
 * @param {Child} label
 * @param {() => void} remove
 * @param {Attributes} [attributes]
 */
export function remover(label, remove, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", ({ detail: clicks }) => clicks <= 1 && remove());
  return element;
}

/**
 * Replaces the children. If one had the focus, it passes to the new element with the same
 * `data-key`, or else to the first that takes it, so that the keyboard never loses its place.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && parent.contains(focused);
  parent.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const heirs = [`[data-key="${CSS.escape(focused.dataset.key ?? "")}"]`, "[tabindex='0'], button"];
  const heir = heirs.map((selector) => parent.querySelector(selector)).find(Boolean);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * An element that is known to be on the page.
 * @param {string} selector
 */
export function find(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

let idsGiven = 0;

export function freshId() {
  return `id-${++idsGiven}`;
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.replace(/^on/, ""), value);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flat(2).flatMap((child) => {
    if (child === false || child === null || child === undefined) return [];
    return [child instanceof Node ? child : String(child)];
  });
}
