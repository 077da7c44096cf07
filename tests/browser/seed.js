// The same dice at each run, so that a journey which fails does so again. HACKPACK_SEED picks others.
import { createHash } from "node:crypto";

/** Runs in the page. A cookie counts the loads, since each must make ids of its own. */
function seedTheApp(seed) {
  const random = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (bytes) => {
    // Keys and nonces are longer, and stay random.
    if (bytes.byteLength !== seed.length) return random(bytes);
    const loads = Number(/loads=(\d+)/.exec(document.cookie)?.[1] ?? 0) + 1;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API cannot answer at once
    document.cookie = `loads=${loads}; path=/`;
    bytes.set(seed.map((byte, place) => byte ^ (loads >> (4 * place))));
    return bytes;
  };
}

/** Gives one phone of a test dice of its own. */
export function seedDice(context, testInfo, phone) {
  const name = [process.env.HACKPACK_SEED, ...testInfo.titlePath, phone].join();
  const seed = createHash("sha256").update(name).digest().subarray(0, 8);
  return context.addInitScript(seedTheApp, [...seed]);
}
