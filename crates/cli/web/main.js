// Shows the view that the address names. A view is built on its first visit, and keeps its state.

import { checkView } from "./check/view.js";
import { coverView } from "./cover/view.js";
import { minimiseView } from "./gadgets/minimise/view.js";
import { gadgetsView } from "./gadgets/view.js";
import { playView } from "./games/play/view.js";
import { rulesView } from "./games/rules/view.js";
import { valuesView } from "./games/values/view.js";
import { gapsView } from "./gaps/view.js";
import { keepsNumbersExact } from "./server/json.js";
import { prepare } from "./server/transport.js";
import { find, html } from "./ui/dom.js";
import { routeDrops } from "./ui/file-drop.js";
import { buildView } from "./ui/view.js";

const HOME = "#games";
const VIEWS = new Map([
  [HOME, playView],
  ["#games/values", valuesView],
  ["#games/rules", rulesView],
  ["#cover", coverView],
  ["#gaps", gapsView],
  ["#gadgets", gadgetsView],
  ["#gadgets/minimise", minimiseView],
  ["#check", checkView],
]);

/** @type {Map<string, ReturnType<typeof buildView>>} */
const built = new Map();

function showView() {
  const [named, query] = location.hash.split(/\?(.*)/s);
  const address = VIEWS.has(named) ? named : HOME;
  const view = VIEWS.get(address) ?? playView;
  const shown = built.get(address) ?? buildView(address, view, tabs(address));
  built.set(address, shown);
  find("main").replaceChildren(shown.element);
  document.title = `${view.title} · hardnut`;
  for (const link of find(".masthead nav").querySelectorAll("a")) {
    link.ariaCurrent = address.startsWith(link.hash) ? "page" : null;
  }
  if (query !== undefined && named === address) {
    shown.desk.followLink(query);
    // Or a reload would put the link's question in place of the work done since.
    history.replaceState(null, "", address);
  }
}

/**
 * Links to the views of the same engine, if it has several.
 * @param {string} address
 */
function tabs(address) {
  const [engine] = address.split("/");
  const siblings = [...VIEWS].filter(([other]) => other.split("/")[0] === engine);
  const links = siblings.map(([href, { title }]) =>
    html("a", { href, "aria-current": href === address && "page" }, title),
  );
  return links.length > 1 && html("nav", { class: "tabs", "aria-label": "Views" }, links);
}

if (keepsNumbersExact) {
  showView();
  routeDrops();
  prepare(find("#limits"));
  addEventListener("hashchange", () => {
    showView();
    scrollTo(0, 0);
    find("h1").focus({ preventScroll: true });
  });
} else {
  const advice = "This browser would round large numbers. Use a newer one.";
  find("main").replaceChildren(html("p", {}, advice));
}
