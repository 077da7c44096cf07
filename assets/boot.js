// What must work without the wasm: going offline, updating, and the crash page.

/** Every stored key, bar this phone's settings and its bin. */
const BACKED_UP = /^hackpack:(?!local:|bin:)/;

/** @param {ServiceWorkerContainer} workers */
async function goOffline(workers) {
  // A hack fetched before the worker took over went past its cache.
  workers.addEventListener("controllerchange", () => {
    for (const { name } of performance.getEntriesByType("resource")) {
      if (name.endsWith(".md")) fetch(name).catch(console.warn);
    }
  });
  const registration = await workers.register("worker.js");

  const offerUpdate = () => {
    if (!registration.waiting || !registration.active) return;
    document.documentElement.dataset.update = "ready";
    dispatchEvent(new Event("hackpack-update"));
  };
  const watchInstall = () => registration.installing?.addEventListener("statechange", offerUpdate);
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();
  offerUpdate();

  addEventListener("hackpack-apply-update", () => {
    // Another tab may have applied it already.
    if (!registration.waiting) return location.reload();
    workers.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  });
  // An installed app can stay open for weeks without loading a page.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(console.warn);
  });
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

function saveBackup() {
  const records = Object.entries(localStorage)
    .filter(([key]) => BACKED_UP.test(key))
    .map(([, text]) => asJson(text));
  const backup = `{"format":"hackpack-backup","version":1,"records":[\n${records.join(",\n")}\n]}\n`;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([backup], { type: "application/json" }));
  link.download = "hackpack-backup.json";
  link.click();
}

function showCrashPage() {
  document.getElementById("splash")?.remove();
  // An open modal would leave the page's buttons dead.
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  document.getElementById("crash")?.removeAttribute("hidden");
}

function restart() {
  // The address may be what the app choked on, and a waiting update may be the cure.
  history.replaceState(null, "", location.pathname);
  if (document.documentElement.dataset.update) dispatchEvent(new Event("hackpack-apply-update"));
  else location.reload();
}

addEventListener("hackpack-crash", showCrashPage);
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showCrashPage();
});
addEventListener("unhandledrejection", ({ reason }) => {
  if (reason instanceof WebAssembly.RuntimeError) showCrashPage();
});
document.getElementById("crash-backup")?.addEventListener("click", saveBackup);
document.getElementById("crash-restart")?.addEventListener("click", restart);

// From the cache the app is there at once, and drawing a splash first would only delay it.
if (!navigator.serviceWorker?.controller) {
  document.getElementById("splash")?.removeAttribute("hidden");
}

// Only a finished build has a version, so development never runs from a stale cache.
if (document.querySelector("meta[name=version]") && "serviceWorker" in navigator) {
  goOffline(navigator.serviceWorker).catch(console.warn);
}

// Asks that storage outlast a shortage of space. In a mere tab, Firefox would prompt for it.
if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
