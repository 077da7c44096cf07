// All that needs a canvas: shrinking a photo and painting a sheet. It is fetched when first needed.
import { paint } from "./canvas/poster.mjs";

const PHOTO_SIDE = 256;
/** In characters of base64. The app refuses more. */
const LARGEST_PHOTO = 20_000;

/**
 * The middle square of the chosen file, as a small JPEG in base64.
 * @param {File} file
 */
async function shrink(file) {
  const image = await createImageBitmap(file);
  const side = Math.min(image.width, image.height);
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = PHOTO_SIDE;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // A JPEG would turn what is transparent black.
  pen.fillStyle = "#fbf6ea";
  pen.fillRect(0, 0, PHOTO_SIDE, PHOTO_SIDE);
  pen.imageSmoothingQuality = "high";
  // In an upright photo the face is near the top.
  const [left, top] = [(image.width - side) / 2, Math.min((image.height - side) / 4, side / 10)];
  pen.drawImage(image, left, top, side, side, 0, 0, PHOTO_SIDE, PHOTO_SIDE);
  image.close();
  for (const quality of [0.85, 0.7, 0.5, 0.3, 0.1, 0]) {
    const jpeg = canvas.toDataURL("image/jpeg", quality).split(",")[1];
    if (jpeg.length <= LARGEST_PHOTO) return jpeg;
  }
  return "failed";
}

async function takePhoto() {
  const input = /** @type {HTMLInputElement} */ (document.getElementById("photo"));
  const [file] = input.files ?? [];
  // So that the same file can be chosen twice running.
  input.value = "";
  return shrink(file);
}

/** @param {import("./canvas/poster.mjs").Poster} poster */
async function sendPoster(poster) {
  const canvas = await paint(poster);
  const png = await new Promise((then) => canvas.toBlob(then));
  if (!png) return "failed";
  const files = [new File([png], poster.file, { type: "image/png" })];
  try {
    if (poster.shares && navigator.canShare({ files })) {
      await navigator.share({ files });
      return "shared";
    }
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return "cancelled";
  }
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(png), download: poster.file }).click();
  return "downloaded";
}

/**
 * Paints the poster or, without one, shrinks the photo. Gives the word for the app.
 * @param {{poster?: import("./canvas/poster.mjs").Poster}} order
 */
export const obey = ({ poster }) =>
  (poster ? sendPoster(poster) : takePhoto()).catch(() => "failed");
