import { html } from "../ui/dom.js";

const TABS = { Play: "#games", Values: "#games/values", Rules: "#games/rules" };

/** @param {keyof typeof TABS} current */
export function gameTabs(current) {
  const links = Object.entries(TABS).map(([title, href]) =>
    html("a", { href, "aria-current": title === current && "page" }, title),
  );
  return html("nav", { class: "tabs", "aria-label": "Games" }, links);
}
