// The service worker. Each version of the app is served whole from a cache of its own.
// The build defines VERSION, a digest of the site, and FILES, each file's name and integrity.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;

// Other apps, and other copies of this one, may share the origin's caches.
const appPrefix = `hackpack:app:${home}:`;
const appCache = appPrefix + VERSION;
const hackCache = `hackpack:hacks:${home}`;

async function install() {
  // The page has no integrity, since some hosts add to it; it must name this version instead.
  const page = await fetch(home, { cache: "reload" });
  if (!(await page.clone().text()).includes(VERSION)) throw new Error("The site is mid-update");
  const cache = await caches.open(appCache);
  await cache.addAll(
    FILES.map(([name, integrity]) => new Request(name, { cache: "no-cache", integrity })),
  );
  await cache.put(home, page);
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(appPrefix) && name !== appCache) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function appFile(request, path) {
  const cache = await caches.open(appCache);
  return (await cache.match(path === "index.html" ? home : home + path)) ?? fetch(request);
}

/**
 * Answers from the cache at once if it can, and fetches a fresh copy for next time.
 * @param {FetchEvent} event
 */
async function hackFile(event) {
  const cache = await caches.open(hackCache);
  const fresh = fetch(event.request, { cache: "no-cache" }).then(async (response) => {
    if (response.ok) await cache.put(event.request, response.clone()).catch(console.warn);
    return response;
  });
  event.waitUntil(fresh.catch(console.warn));
  return (await cache.match(event.request)) ?? fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(home)) return;
  const path = url.slice(home.length).replace(/[?#].*/, "");
  event.respondWith(/^hacks\/.+\.md$/.test(path) ? hackFile(event) : appFile(event.request, path));
});
