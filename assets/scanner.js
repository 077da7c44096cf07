// The camera's element. It is a file of its own, fetched when a page first shows one.
import decodeQR from "qr/decode.js";

/** Enough for the finest code that the app draws, at half the width of the picture. */
const WANTED = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 1280 } };

/**
 * @param {"hackpack-code" | "hackpack-camera-fault"} event
 * @param {string} detail
 */
const tell = (event, detail) => dispatchEvent(new CustomEvent(event, { detail }));

/**
 * The text of the code in the square that the page shows, if there is one.
 * @param {HTMLVideoElement} video
 * @param {CanvasRenderingContext2D} context
 */
function read(video, context) {
  const { videoWidth: width, videoHeight: height } = video;
  const side = Math.min(width, height);
  if (context.canvas.width !== side) Object.assign(context.canvas, { width: side, height: side });
  context.drawImage(video, (width - side) / 2, (height - side) / 2, side, side, 0, 0, side, side);
  try {
    return decodeQR(context.getImageData(0, 0, side, side));
  } catch {
    return undefined;
  }
}

class Camera extends HTMLElement {
  /** @type {MediaStream | undefined} */
  #stream;

  async connectedCallback() {
    if (!navigator.mediaDevices) return tell("hackpack-camera-fault", "NotSupportedError");
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
      this.disconnectedCallback();
      this.#stream = stream;
      // The page may have been left while the browser asked.
      if (this.isConnected) await this.#film(stream);
      else this.disconnectedCallback();
    } catch (error) {
      if (this.isConnected) tell("hackpack-camera-fault", /** @type {Error} */ (error).name);
    }
  }

  disconnectedCallback() {
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#stream = undefined;
  }

  /** @param {MediaStream} stream */
  async #film(stream) {
    const video = document.createElement("video");
    Object.assign(video, { srcObject: stream, muted: true, playsInline: true });
    video.ariaLabel = "What the camera sees";
    this.replaceChildren(video);
    await video.play();
    const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    let last = "";
    while (context && this.#stream === stream) {
      if (!stream.active) throw new DOMException("The camera has stopped", "NotReadableError");
      const text = read(video, context);
      if (text && text !== last) {
        last = text;
        tell("hackpack-code", text);
      }
      await new Promise((then) => setTimeout(then, 30));
    }
  }
}

customElements.define("hackpack-camera", Camera);

/** It then films for as long as it is on the page. */
export function start() {
  document.querySelector("#camera:empty")?.append(new Camera());
}
