// What must work without the wasm: going offline, updating, and the crash page.

const { dataset } = document.documentElement;
// Only a finished build has a version, so development never runs from a stale cache.
const version = document.querySelector("meta[name=version]")?.getAttribute("content");

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** @param {"ready" | "preparing" | "unavailable"} state */
function setOffline(state) {
  if (dataset.offline === state) return;
  dataset.offline = state;
  dispatchEvent(new Event("hackpack-offline"));
}

/** Fetches the hacks in use again, so that the worker caches them. */
function keepHacks() {
  for (const url of new Set(performance.getEntriesByType("resource").map(({ name }) => name))) {
    if (url.endsWith(".md")) fetch(url).catch(console.warn);
  }
}

/** @param {ServiceWorkerContainer} workers */
function goOffline(workers) {
  function withoutCache() {
    const coming = registration?.installing ?? (!registration?.active && registration?.waiting);
    setOffline(coming && coming.state !== "redundant" ? "preparing" : "unavailable");
  }

  /** Asks the workers how things stand. They answer by message. */
  function review() {
    if (!registration) return;
    const { installing, waiting, active } = registration;
    registration.addEventListener("updatefound", review);
    for (const worker of [installing, waiting]) worker?.addEventListener("statechange", review);
    if (!active) return withoutCache();
    active.postMessage("report");
    waiting?.postMessage({ running: version });
  }

  async function prepare() {
    try {
      // Registering would queue behind an update's download. A parent folder may have a worker too.
      registration = await workers.getRegistration();
      if (!registration?.active || registration.scope !== new URL(".", location.href).href) {
        setOffline("preparing");
        registration = await workers.register("worker.js");
      }
      review();
    } catch (error) {
      console.warn(error);
      setOffline("unavailable");
    }
  }

  async function refresh() {
    if (document.hidden) return;
    await prepare();
    if (registration?.active) registration.update().catch(console.warn);
  }

  workers.addEventListener("message", ({ data }) => {
    if (data === "ready" || data === "preparing") setOffline(data);
    if (data === "preparing") keepHacks();
    if (data === "unavailable") withoutCache();
    if (data === "update") {
      dataset.update = "ready";
      dispatchEvent(new Event("hackpack-update"));
    }
  });
  workers.startMessages();
  workers.addEventListener("controllerchange", keepHacks);
  // An installed app can stay open for weeks without loading a page.
  document.addEventListener("visibilitychange", refresh);
  addEventListener("online", refresh);
  // No event tells of a deleted cache.
  setInterval(() => dataset.offline === "ready" && !document.hidden && prepare(), 60_000);

  prepare();
}

/**
 * A damaged record goes into the backup as a string, so that it spoils no other.
 * @param {string} text
 */
function asJson(text) {
  try {
    JSON.parse(text);
    return text;
  } catch {
    return JSON.stringify(text);
  }
}

/**
 * What is stored under the keys that match, by the rest of each key.
 * @param {RegExp} prefix
 * @returns {[name: string, text: string][]}
 */
function stored(prefix) {
  return Object.entries(localStorage)
    .filter(([key]) => prefix.test(key))
    .map(([key, text]) => [key.replace(prefix, ""), text]);
}

/** @param {RegExp} prefix */
function recordList(prefix) {
  const records = stored(prefix).map(([, text]) => asJson(text));
  return `[\n${records.join(",\n")}\n]`;
}

function saveBackup() {
  const records = recordList(/^hackpack:(?!local:|bin:)/);
  const bin = recordList(/^hackpack:bin:/);
  const settings = JSON.stringify(
    Object.fromEntries(stored(/^hackpack:local:(?!journal$|undo:|live:)/)),
  );
  const backup = `{"format":"hackpack-backup","version":2,"records":${records},"bin":${bin},"settings":${settings}}\n`;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([backup], { type: "application/json" }));
  link.download = "hackpack-backup.json";
  link.click();
}

/** Whether the app stopped as it ran, rather than failing to arrive. */
let choked = false;

/** @param {unknown} error */
function showCrashPage(error) {
  choked ||= error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  document.getElementById("splash")?.remove();
  // An open modal would leave the page's buttons dead.
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  document.getElementById("crash")?.removeAttribute("hidden");
}

function restart() {
  // The address may be what the app choked on, and a waiting update may be the cure.
  if (choked) history.replaceState(null, "", location.pathname);
  if (dataset.update) dispatchEvent(new Event("hackpack-apply-update"));
  else location.reload();
}

addEventListener("hackpack-whole", () =>
  document.documentElement.toggleAttribute("data-whole", true),
);
addEventListener("hackpack-apply-update", () => {
  // Another tab may have applied it already.
  if (!registration?.waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("take over");
});
addEventListener("hackpack-crash", (event) =>
  showCrashPage(/** @type {ErrorEvent} */ (event).error),
);
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showCrashPage(error);
});
addEventListener("unhandledrejection", ({ reason }) => {
  if (reason instanceof WebAssembly.RuntimeError) showCrashPage(reason);
});
document.getElementById("crash-backup")?.addEventListener("click", saveBackup);
document.getElementById("crash-restart")?.addEventListener("click", restart);

addEventListener("hackpack-scanner", () => {
  import("./scanner.js").then(
    (scanner) => scanner.start(),
    () => dispatchEvent(new CustomEvent("hackpack-camera-fault", { detail: "NotLoaded" })),
  );
});

/** Those of its orders that are being carried out, which a second tap must not repeat. */
const painting = new Set();
addEventListener("hackpack-canvas", async (event) => {
  const { detail } = /** @type {CustomEvent<string>} */ (event);
  if (painting.has(detail)) return;
  painting.add(detail);
  const { then, ...order } = JSON.parse(detail);
  const outcome = import("./canvas.js").then(({ obey }) => obey(order));
  then.args.push(await outcome.catch(() => "not-loaded"));
  painting.delete(detail);
  dispatchEvent(new CustomEvent("hackpack-canvas-done", { detail: JSON.stringify(then) }));
});

/** The app's orders for the relay, which wait for one another and for their script. */
let orders = Promise.resolve();
addEventListener("hackpack-relay", (event) => {
  const order = JSON.parse(/** @type {CustomEvent<string>} */ (event).detail);
  const detail = "signal\n\nnot-loaded";
  orders = orders
    .then(async () => (await import("./live.js")).obey(order))
    .catch(() => void dispatchEvent(new CustomEvent("hackpack-relayed", { detail })));
});

/** In a sandboxed frame, merely reaching for service workers throws. */
function serviceWorkers() {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {
    return undefined;
  }
}

const workers = serviceWorkers();
// From the cache the app is there at once, and drawing a splash first would only delay it.
if (!workers?.controller) document.getElementById("splash")?.removeAttribute("hidden");

if (version && workers) {
  setOffline("preparing");
  // The worker fetches everything, which must not stand between a newcomer and their first page.
  const events = ["hackpack-started", "hackpack-crash"];
  new Promise((start) => events.map((event) => addEventListener(event, start))).then(() =>
    goOffline(workers),
  );
} else setOffline("unavailable");

// Asks that storage outlast a shortage of space. In a mere tab, Firefox would prompt for it.
if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
