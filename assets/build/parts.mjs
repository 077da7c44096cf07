// Cuts a release into the parts that `src/content/parts.rs` declares, in the current folder.
//
// The wasm must be split before wasm-bindgen sees it, and Trunk has no step there. So this starts
// again from what Cargo built, and replaces Trunk's wasm and its bindings.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { integrity, writeNamed } from "./names.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const FIRST = "hackpack_bg.wasm";
export const LOADER = "__wasm_split.js";
const run = promisify(execFile);

// The passes that are held back make the files smaller, but larger once compressed.
const OPTIMISE = `-Oz --one-caller-inline-max-function-size=0 --skip-pass=local-cse
  --skip-pass=merge-similar-functions --strip-debug --strip-producers --enable-bulk-memory
  --enable-nontrapping-float-to-int --enable-sign-ext --enable-reference-types --enable-multivalue`;

/** @param {string} file */
async function optimised(file) {
  await run("wasm-opt", [file, "-o", `${file}.small`, ...OPTIMISE.split(/\s+/)]);
  const bytes = fs.readFileSync(`${file}.small`);
  fs.rmSync(`${file}.small`);
  return bytes;
}

/**
 * @param {string} text Some other program's output.
 * @param {string} old
 * @param {string} fresh
 */
function replaced(text, old, fresh) {
  if (!text.includes(old)) throw new Error(`The build expected to find ${old}`);
  return text.replaceAll(old, fresh);
}

/** @param {string} page */
async function splitWasm(page) {
  const metadata = await run("cargo", ["metadata", "--no-deps", "--format-version=1"], {
    cwd: ROOT,
  });
  const target = JSON.parse(metadata.stdout).target_directory;
  const cut = path.join(target, "parts");
  fs.rmSync(cut, { recursive: true, force: true });
  const whole = path.join(target, "wasm32-unknown-unknown/release/hackpack.wasm");
  await run("wasm-split-cli", [whole, cut, "--out-name=hackpack"]);
  const binding = "--target=web --out-dir=. --keep-lld-exports --no-typescript";
  await run("wasm-bindgen", [path.join(cut, "hackpack.wasm"), ...binding.split(" ")]);

  // Streaming needs a content type that some hosts do not give.
  let loader = replaced(
    fs.readFileSync(path.join(cut, LOADER), "utf8"),
    "instantiateStreaming(src,",
    "instantiate(await (await src).arrayBuffer(),",
  );
  const later = fs
    .readdirSync(cut)
    .filter((name) => loader.includes(`"./${name}"`) && name.endsWith(".wasm"));
  const [first, ...parts] = await Promise.all(
    [FIRST, ...later.map((name) => path.join(cut, name))].map(optimised),
  );
  for (const [place, name] of later.entries()) {
    const named = writeNamed(`parts/${path.parse(name).name}`, "wasm", parts[place]);
    loader = replaced(loader, `"./${name}"`, `"./${named}"`);
  }
  fs.writeFileSync(LOADER, loader);
  fs.rmSync(FIRST);
  return replaced(page, FIRST, writeNamed("hackpack", "wasm", first));
}

/**
 * Copies each text that the code names, and lists them in the page for `assets/texts.js`.
 * @param {string} page
 */
function addTexts(page) {
  const sources = fs.readdirSync(path.join(ROOT, "src"), { recursive: true, encoding: "utf8" });
  const code = sources
    .filter((name) => name.endsWith(".rs"))
    .sort()
    .map((name) => fs.readFileSync(path.join(ROOT, "src", name), "utf8"));
  const texts = [...code.join("").matchAll(/shipped_text!\("(.+?)"\)/g)].map(([, source]) => {
    const bytes = fs.readFileSync(path.join(ROOT, source));
    // Not .md, which some hosts turn into pages.
    return [
      source,
      [writeNamed(`parts/${path.parse(source).name}`, "txt", bytes), integrity(bytes)],
    ];
  });
  const list = `<script id="texts" type="application/json">${JSON.stringify(Object.fromEntries(texts))}</script>`;
  return replaced(page, "</head>", `${list}</head>`);
}

/**
 * @param {string} page
 * @returns {Promise<string>} The page, naming the parts.
 */
export async function cutIntoParts(page) {
  fs.mkdirSync("parts");
  return addTexts(await splitWasm(page));
}
