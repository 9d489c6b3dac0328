// Shows the view that the address names. A view is built on its first visit, and keeps its state.

import { checkView } from "./check/view.js";
import { coverView } from "./cover/view.js";
import { gadgetsView } from "./gadgets/view.js";
import { playView } from "./games/play/view.js";
import { rulesView } from "./games/rules/view.js";
import { valuesView } from "./games/values/view.js";
import { gapsView } from "./gaps/view.js";
import { keepsNumbersExact } from "./server/json.js";
import { find, html } from "./ui/dom.js";
import { catchStrayFiles } from "./ui/file-drop.js";

const HOME = { title: "Play", build: playView };
const ROUTES = new Map([
  ["#games", HOME],
  ["#games/values", { title: "Values", build: valuesView }],
  ["#games/rules", { title: "Rules", build: rulesView }],
  ["#cover", { title: "Cover", build: coverView }],
  ["#gaps", { title: "Gaps", build: gapsView }],
  ["#gadgets", { title: "Gadgets", build: gadgetsView }],
  ["#check", { title: "Check", build: checkView }],
]);

/** @type {Map<string, HTMLElement>} */
const built = new Map();

function showView() {
  const address = ROUTES.has(location.hash) ? location.hash : "#games";
  const { title, build } = ROUTES.get(address) ?? HOME;
  const view = built.get(address) ?? build();
  built.set(address, view);
  find("main").replaceChildren(view);
  document.title = `${title} · hardnut`;
  for (const link of find(".masthead nav").querySelectorAll("a")) {
    link.ariaCurrent = address.startsWith(link.hash) ? "page" : null;
  }
}

if (keepsNumbersExact) {
  showView();
  catchStrayFiles();
  addEventListener("hashchange", () => {
    showView();
    scrollTo(0, 0);
    find("h1").focus({ preventScroll: true });
  });
} else {
  find("main").append(html("p", {}, "This browser would round large numbers. Use a newer one."));
}
