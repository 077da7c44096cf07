// Trunk's post-build hook. Every build gets the heading font. A release is also minified, named
// by content, given its security policy and made to work offline.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { load } from "./packages.mjs";

const FONT_PACKAGE = "@fontsource/alegreya-sc";
const FONT_LIMIT = 25_000;

/** @param {string | Uint8Array} bytes */
const sha256 = (bytes) => createHash("sha256").update(bytes).digest();
/** @param {string | Uint8Array} bytes */
const integrity = (bytes) => `sha256-${sha256(bytes).toString("base64")}`;
/** @param {string | Uint8Array} bytes */
const digest = (bytes) => sha256(bytes).toString("hex").slice(0, 12);

async function addFont() {
  const whole = load.resolve(`${FONT_PACKAGE}/files/alegreya-sc-latin-700-normal.woff2`);
  const latin1 = String.fromCharCode(...Array(256).keys());
  const font = await load("subset-font")(fs.readFileSync(whole), `${latin1}Œœ‘’“”–—…`, {
    targetFormat: "woff2",
    keepFeatures: ["kern", "lnum"],
    noHinting: true,
  });
  if (font.length > FONT_LIMIT) throw new Error(`The font has grown to ${font.length} bytes`);
  fs.writeFileSync("display.woff2", font);
  fs.copyFileSync(load.resolve(`${FONT_PACKAGE}/LICENSE`), "display-licence.txt");
}

/**
 * @param {string} entry
 * @param {Record<string, string>} [define]
 * @returns {string}
 */
function minify(entry, define) {
  const { outputFiles } = load("esbuild").buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    external: ["*.woff2"],
    define,
  });
  return outputFiles[0].text;
}

/**
 * Replaces a file with one named after its new bytes, so that no cache can mix two versions.
 * @param {string} page
 * @param {string} name
 * @param {string | Uint8Array} bytes
 */
function rename(page, name, bytes) {
  const named = name.replace(".", `-${digest(bytes)}.`);
  fs.rmSync(name);
  fs.writeFileSync(named, bytes);
  return page.replaceAll(`./${name}`, `./${named}`);
}

/** @param {string} page */
function mergeStyles(page) {
  const links = [...page.matchAll(/<link rel="stylesheet" href="([^"]+)"[^>]*>/g)];
  fs.writeFileSync("style.css", links.map(([, name]) => fs.readFileSync(name)).join("\n"));
  let merged = page;
  for (const [index, [link, name]] of links.entries()) {
    fs.rmSync(name);
    merged = merged.replace(link, index ? "" : link.replace(name, "./style.css"));
  }
  return merged;
}

/** @param {string} page */
function shrink(page) {
  let shrunk = mergeStyles(page).replace(
    /<link rel="modulepreload" href="[^"]*snippets[^>]*>/g,
    "",
  );
  for (const name of ["style.css", "boot.js", "hackpack.js"]) {
    shrunk = rename(shrunk, name, minify(name));
  }
  fs.rmSync("snippets", { recursive: true, force: true });
  return rename(shrunk, "hackpack_bg.wasm", fs.readFileSync("hackpack_bg.wasm"));
}

/** @param {string} page */
function securityPolicy(page) {
  const inline = [...page.matchAll(/<script type="module"[^>]*>([^<]+)<\/script>/g)];
  const hashes = inline.map(([, script]) => `'${integrity(script)}'`).join(" ");
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'wasm-unsafe-eval' ${hashes}`,
    "style-src 'self'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`;
}

function release() {
  const page = shrink(fs.readFileSync("index.html", "utf8"));
  // The PNG icons serve only for installing, and the worker caches hacks as they are used.
  const files = fs
    .readdirSync(".", { recursive: true, encoding: "utf8" })
    .filter((name) => fs.statSync(name).isFile() && !/\.(html|png|md)$/.test(name))
    .sort()
    .map((name) => [name, integrity(fs.readFileSync(name))]);
  const source = fileURLToPath(new URL("../worker.js", import.meta.url));
  const policy = securityPolicy(page);
  const version = digest(policy + page + files + fs.readFileSync(source));

  const head = `$&${policy}<meta name="version" content="${version}">`;
  fs.writeFileSync("index.html", page.replace(/<meta charset[^>]*>/, head));
  const define = { VERSION: JSON.stringify(version), FILES: JSON.stringify(files) };
  fs.writeFileSync("worker.js", minify(source, define));
}

const { TRUNK_STAGING_DIR, TRUNK_PROFILE } = process.env;
if (!TRUNK_STAGING_DIR) throw new Error("Trunk runs this script; use ./dev build");
const hasPackages = fs.existsSync("tests/node_modules");
process.chdir(TRUNK_STAGING_DIR);

if (TRUNK_PROFILE === "release") {
  if (!hasPackages) throw new Error("A release needs the npm packages; use ./dev build");
  await addFont();
  release();
} else if (hasPackages) {
  await addFont();
}
