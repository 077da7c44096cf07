// What the relay carries: compressed text under AES-GCM. See `docs/live.md` before changing it.

const VERSION = 1;
const NONCE = 12;
/** The most bytes in a message, as it travels and once unpacked. */
const [LARGEST, LARGEST_UNPACKED] = [256 * 1024, 1024 * 1024];

/** @param {string} text */
const bytesOf = (text) => new TextEncoder().encode(text);

/**
 * @param {BlobPart} bytes
 * @param {CompressionStream | DecompressionStream} stream
 */
function through(bytes, stream) {
  let length = 0;
  const bounded = new TransformStream({
    transform(chunk, out) {
      length += chunk.length;
      if (length > LARGEST_UNPACKED) throw new RangeError("Too large");
      out.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(stream).pipeThrough(bounded));
}

/**
 * The table's key and its name on the relay, neither of which gives away the other.
 * @param {string} secret
 */
export async function keysOf(secret) {
  const { subtle } = crypto;
  const source = await subtle.importKey("raw", bytesOf(secret), "HKDF", false, ["deriveBits"]);
  /** @type {(use: string, bits: number) => Promise<ArrayBuffer>} */
  const derive = (use, bits) =>
    subtle.deriveBits(
      { name: "HKDF", hash: "SHA-256", salt: bytesOf("hackpack"), info: bytesOf(use) },
      source,
      bits,
    );
  const room = Array.from(new Uint8Array(await derive("room", 128)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  const key = await subtle.importKey("raw", await derive("key", 256), "AES-GCM", false, [
    "encrypt",
    "decrypt",
  ]);
  return { key, room: room.join("") };
}

/**
 * The version and topic are authenticated too, so a message cannot be moved to another.
 * @param {Uint8Array<ArrayBuffer>} iv
 * @param {string} topic
 */
const cipher = (iv, topic) => ({
  name: "AES-GCM",
  iv,
  additionalData: bytesOf(`${VERSION} ${topic}`),
});

/**
 * Gives nothing if it is too large.
 * @param {CryptoKey} key
 * @param {string} topic
 * @param {string} text
 */
export async function seal(key, topic, text) {
  if (bytesOf(text).length > LARGEST_UNPACKED) return undefined;
  const iv = crypto.getRandomValues(new Uint8Array(NONCE));
  const packed = await through(text, new CompressionStream("deflate-raw")).arrayBuffer();
  const sealed = await crypto.subtle.encrypt(cipher(iv, topic), key, packed);
  const message = new Uint8Array(
    await new Blob([Uint8Array.of(VERSION), iv, sealed]).arrayBuffer(),
  );
  return message.length > LARGEST ? undefined : message;
}

/**
 * Gives nothing if it is altered, oversized, under another key or of another version.
 * @param {CryptoKey} key
 * @param {string} topic
 * @param {Uint8Array<ArrayBuffer>} message
 */
export async function unseal(key, topic, message) {
  if (message[0] !== VERSION || message.length > LARGEST) return undefined;
  try {
    const [iv, sealed] = [message.subarray(1, 1 + NONCE), message.subarray(1 + NONCE)];
    const packed = await crypto.subtle.decrypt(cipher(iv, topic), key, sealed);
    return await through(packed, new DecompressionStream("deflate-raw")).text();
  } catch {
    return undefined;
  }
}
