// The service worker. It keeps one whole version of the site, and answers from that.
//
// `site/build` puts VERSION and FILES before this text. A new version waits until every tab of the
// old one is closed, so that no page mixes the two.

/* global VERSION, FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Several sites may share an origin. */
const FAMILY = `hardnut ${worker.registration.scope} `;
const CACHE = FAMILY + VERSION;

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function keepFiles() {
  const cache = await caches.open(CACHE);
  // By its folder, since many servers redirect from index.html, which a page may not be kept as.
  const addresses = FILES.map((file) => (file === "./index.html" ? "./" : file));
  await cache.addAll(addresses.map((address) => new Request(address, { cache: "no-cache" })));
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const kept = await caches.match(address, { cacheName: CACHE, ignoreSearch: true });
  return kept ?? fetch(request);
}
