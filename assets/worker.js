// The service worker. Each version of the app is served whole from a cache of its own.
// The build defines VERSION, a digest of the site, and FILES, each file's name and integrity.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;

// Other apps, and other copies of this one, may share the origin's caches.
const appPrefix = `hackpack:app:${home}:`;
const appCache = appPrefix + VERSION;
const hackCache = `hackpack:hacks:${home}`;

/** The host's page, of whatever version. Some hosts refuse one of its two addresses. */
async function fetchPage() {
  const get = (/** @type {string} */ url) => fetch(url, { cache: "reload" });
  let page = await get(`${home}index.html`).catch(() => undefined);
  if (!page?.ok) page = await get(home);
  // A browser refuses to open a response that was redirected, so this is a copy.
  return new Response(await page.blob(), page);
}

/** Caches this version, and fails if the host has any part of another. */
async function fill() {
  // The page has no integrity, since some hosts add to it; it must name this version instead.
  const page = await fetchPage();
  if (!(await page.clone().text()).includes(VERSION)) throw new Error("The site is mid-update");
  const cache = await caches.open(appCache);
  await cache.addAll(
    FILES.map(([name, integrity]) => new Request(name, { cache: "no-cache", integrity })),
  );
  await cache.put(home, page);
}

/** Any other app on the origin can delete the cache, or a part of it. */
async function isWhole() {
  if (!(await caches.has(appCache))) return false;
  const kept = new Set((await (await caches.open(appCache)).keys()).map(({ url }) => url));
  return kept.has(home) && FILES.every(([name]) => kept.has(home + name));
}

/** @type {Promise<void> | undefined} */
let refilling;

/**
 * Tells a page whether the app would start offline, refilling the cache if it must.
 * @param {Client} page
 */
async function report(page) {
  if (await isWhole()) return page.postMessage("ready");
  page.postMessage("preparing");
  refilling ??= fill().catch(console.warn);
  await refilling;
  refilling = undefined;
  page.postMessage((await isWhole()) ? "ready" : "unavailable");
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
  const isPage = path === "" || path === "index.html";
  // The page of a broken cache may name parts that the host no longer has, so it is not used. A
  // part is named after its bytes, and fits whichever page asks for it.
  const [usable, kept] = await Promise.all([
    !isPage || isWhole(),
    caches.match(isPage ? home : home + path, { cacheName: appCache }),
  ]).catch(() => []);
  if (usable && kept) return kept;
  return isPage ? fetchPage().catch(() => fetch(request)) : fetch(request);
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

/** @param {ExtendableMessageEvent} event */
async function answer({ data, source }) {
  const page = /** @type {Client} */ (source);
  if (data === "report") await report(page).catch(() => page.postMessage("unavailable"));
  // A page that came past the cache may be of this version already, and has nothing to wait for.
  else if (data === "take over" || data.running === VERSION) await worker.skipWaiting();
  else if (data.running) page.postMessage("update");
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(answer(event)));
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(home)) return;
  const path = url.slice(home.length).replace(/[?#].*/, "");
  event.respondWith(/^hacks\/.+\.md$/.test(path) ? hackFile(event) : appFile(event.request, path));
});
