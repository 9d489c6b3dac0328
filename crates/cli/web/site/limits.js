// Keeps the site for use offline, and says what it cannot do.

import { html } from "../ui/dom.js";
import { folded } from "../ui/layout.js";

const LIMITS = [
  "It uses one thread, and is slower than the command.",
  "A question gets 1 GB of memory, and nothing can spill to disk.",
  "It takes files of up to 95 MB, and no folders.",
  "It reads no Parquet, SQLite or zstd, and no saved summary of gaps.",
];

/** @param {HTMLElement} footer */
export function prepare(footer) {
  const offline = html("p");
  const items = LIMITS.map((limit) => html("li", {}, limit));
  const advice = "For larger files, longer searches or scripts, install the hardnut command.";
  const parts = [html("ul", {}, items), html("p", {}, advice)];
  footer.append(offline, folded("What this page cannot do", parts));
  keepForOfflineUse().then(
    () => offline.append("This page now works offline too."),
    () => offline.append("Here the page cannot be kept for use offline, which needs HTTPS."),
  );
}

async function keepForOfflineUse() {
  await navigator.serviceWorker.register("offline.js");
  await navigator.serviceWorker.ready;
}
