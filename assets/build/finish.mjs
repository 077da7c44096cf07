// Trunk's post-build hook. Every build gets the font and the scripts that load later. A release is also cut into
// parts, given its security policy and made to work offline.
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { digest, integrity, writeNamed } from "./names.mjs";
import { load } from "./packages.mjs";
import { cutIntoParts, LOADER } from "./parts.mjs";
import { addPictures } from "./pictures.mjs";

const FONT_PACKAGE = "@fontsource/alegreya-sc";
const FONT_LIMIT = 25_000;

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
 * @param {string} contents
 * @param {"js" | "css"} loader
 * @param {Record<string, string>} [define]
 * @param {string} [resolveDir] Where its own imports are.
 * @returns {string}
 */
function minify(contents, loader, define, resolveDir = ".") {
  const { outputFiles } = load("esbuild").buildSync({
    stdin: { contents, loader, resolveDir },
    bundle: true,
    minify: true,
    write: false,
    // wasm-bindgen names the loader of the parts once for each of them.
    logOverride: { "duplicate-object-key": "silent" },
    format: "esm",
    external: ["*.woff2", "*.svg", "./scanner.js", "./live.js", "./canvas.js"],
    nodePaths: [fileURLToPath(new URL("../../tests/node_modules", import.meta.url))],
    define,
  });
  return outputFiles[0].text.trim();
}

/** Each with the licence of any package that it holds. */
function addLateScripts() {
  const assets = new URL("..", import.meta.url);
  for (const [name, licence] of [
    ["scanner", "qr/LICENSE-MIT"],
    ["live", "u8-mqtt-packet/LICENSE"],
    ["canvas"],
  ]) {
    const source = fs.readFileSync(new URL(`${name}.js`, assets), "utf8");
    fs.writeFileSync(`${name}.js`, minify(source, "js", undefined, fileURLToPath(assets)));
    if (!licence) continue;
    fs.copyFileSync(new URL(`../tests/node_modules/${licence}`, assets), `${name}-licence.txt`);
  }
}

/** @param {string} name */
function take(name) {
  const text = fs.readFileSync(name, "utf8");
  fs.rmSync(name);
  return text;
}

/**
 * Names each script that this one imports later after its bytes, as the parts are.
 * @param {string} script
 */
function nameLateScripts(script) {
  return script.replace(/import\("\.\/(\w+)\.js"\)/g, (_, stem) => {
    const named = writeNamed(`parts/${stem}`, "js", Buffer.from(take(`${stem}.js`)));
    return `import("./${named}")`;
  });
}

/**
 * Moves the styles and scripts into the page: each request slows a start, even from the cache.
 * @param {string} page
 */
function inline(page) {
  const links = /\s*<link rel="stylesheet" href="([^"]+)"[^>]*>/g;
  const tags = /\s*<script(?: src="([^"]+)")? type="module">([^<]*)<\/script>/g;
  const style = minify([...page.matchAll(links)].map(([, name]) => take(name)).join("\n"), "css");
  const scripts = [...page.matchAll(tags)].map(([, name, code]) =>
    nameLateScripts(minify(name ? take(name) : code, "js")),
  );
  for (const bundled of ["hackpack.js", "snippets", LOADER]) {
    fs.rmSync(bundled, { recursive: true, force: true });
  }
  const head = [
    securityPolicy(style, scripts),
    '<link rel="preload" href="display.woff2" as="font" crossorigin>',
    `<style>${style}</style>`,
    ...scripts.map((script) => `<script type="module">${script}</script>`),
  ];
  const bare = page.replace(links, "").replace(tags, "");
  return bare.replace("</head>", () => `${head.join("\n")}</head>`);
}

/**
 * @param {string} style
 * @param {string[]} scripts
 */
function securityPolicy(style, scripts) {
  const hashes = scripts.map((script) => `'${integrity(script)}'`).join(" ");
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'wasm-unsafe-eval' ${hashes}`,
    `style-src '${integrity(style)}'`,
    // A relay's address is the referee's to give. Nothing else may leave the origin.
    "connect-src 'self' ws: wss:",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`;
}

async function release() {
  const page = inline(await cutIntoParts(fs.readFileSync("index.html", "utf8")));
  // The PNG icons serve only for installing, and the worker caches hacks as they are used.
  const files = fs
    .readdirSync(".", { recursive: true, encoding: "utf8" })
    .filter((name) => fs.statSync(name).isFile() && !/\.(html|png|md)$/.test(name))
    .sort()
    .map((name) => [name, integrity(fs.readFileSync(name))]);
  const worker = fs.readFileSync(new URL("../worker.js", import.meta.url), "utf8");
  const version = digest(page + files + worker);

  const head = `$&<meta name="version" content="${version}">`;
  fs.writeFileSync("index.html", page.replace(/<meta charset[^>]*>/, head));
  const define = { VERSION: JSON.stringify(version), FILES: JSON.stringify(files) };
  fs.writeFileSync("worker.js", minify(worker, "js", define));
}

const { TRUNK_STAGING_DIR, TRUNK_PROFILE } = process.env;
if (!TRUNK_STAGING_DIR) throw new Error("Trunk runs this script; use ./dev build");
const hasPackages = fs.existsSync("tests/node_modules");
process.chdir(TRUNK_STAGING_DIR);
if (hasPackages) addPictures();

if (TRUNK_PROFILE === "release") {
  if (!hasPackages) throw new Error("A release needs the npm packages; use ./dev build");
  await addFont();
  addLateScripts();
  await release();
} else if (hasPackages) {
  await addFont();
  addLateScripts();
}
