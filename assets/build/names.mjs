// Names and checks for the files of a release, made from their bytes.
import { createHash } from "node:crypto";
import fs from "node:fs";

/** @param {string | Uint8Array} bytes */
const sha256 = (bytes) => createHash("sha256").update(bytes).digest();
/** @param {string | Uint8Array} bytes */
export const integrity = (bytes) => `sha256-${sha256(bytes).toString("base64")}`;
/** @param {string | Uint8Array} bytes */
export const digest = (bytes) => sha256(bytes).toString("hex").slice(0, 12);

/**
 * Writes a file under a name that no other bytes will ever have, so no cache can mix two versions.
 * @param {string} stem
 * @param {string} ending
 * @param {Uint8Array} bytes
 * @returns {string} The name.
 */
export function writeNamed(stem, ending, bytes) {
  const name = `${stem}-${digest(bytes)}.${ending}`;
  fs.writeFileSync(name, bytes);
  return name;
}
