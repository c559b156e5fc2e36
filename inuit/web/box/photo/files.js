// A photo from a file, within limits. Nothing here sends it anywhere.

import { _ } from "../../shared/words.js";
import { perspective } from "./geometry.js";
import { greyOf } from "./grey.js";

/** @import {Point} from "./geometry.js" */
/** @import {Grey, Pixels} from "./grey.js" */

/** `address` holds the picture itself, as a data URL. @typedef {{address: string, pixels: Pixels, grey: Grey}} Photo */

const MOST_MEGABYTES = 40;
const MOST_MEGAPIXELS = 70;
const SHORTEST_SIDE = 200;
/** A photo is made this small at once. That leaves about 4 pixels for a millimetre. */
const LONGEST_SIDE = 1600;
const FLAT_WIDTH = 900;

/** Says why a file is of no use, in words for its owner. */
export class Unusable extends Error {}

/**
 * The browser turns a photo as its EXIF data says.
 * @param {Blob} file
 */
export async function openPhoto(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Unusable(
      _("This file is larger than {most} MB. Choose a smaller photo.", { most: MOST_MEGABYTES }),
    );
  }
  const address = URL.createObjectURL(file);
  try {
    return await loadPhoto(address);
  } finally {
    URL.revokeObjectURL(address);
  }
}

/**
 * @param {string} address
 * @returns {Promise<Photo>}
 */
export async function loadPhoto(address) {
  const image = new Image();
  const hasLoaded = await new Promise((resolve) => {
    Object.assign(image, {
      onload: () => resolve(true),
      onerror: () => resolve(false),
      src: address,
    });
  });
  const size = [image.naturalWidth, image.naturalHeight];
  if (!hasLoaded) {
    throw new Unusable(
      _("This file is no picture that the browser can open. Choose a JPEG or a PNG."),
    );
  }
  if (size[0] * size[1] > MOST_MEGAPIXELS * 1e6) {
    const values = { most: MOST_MEGAPIXELS };
    throw new Unusable(
      _("This picture has more than {most} megapixels. Choose a smaller one.", values),
    );
  }
  const scale = Math.min(1, LONGEST_SIDE / Math.max(...size));
  const [width, height] = size.map((it) => Math.round(it * scale));
  if (Math.min(width, height) < SHORTEST_SIDE) {
    throw new Unusable(_("This picture is too small or too narrow to show the holes."));
  }
  const pen = penFor(width, height);
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, width, height);
  const pixels = pen.getImageData(0, 0, width, height);
  const kept = address.startsWith("data:") ? address : pen.canvas.toDataURL("image/jpeg", 0.7);
  return { address: kept, pixels, grey: greyOf(pixels) };
}

/**
 * What lies within four corners, as if seen from straight above, as a data URL.
 * @param {Photo} photo
 * @param {Point[]} corners
 * @param {Point} size
 */
export function flattened({ pixels }, corners, size) {
  const [width, height] = size.map((it) => Math.round((it * FLAT_WIDTH) / Math.max(...size)));
  const [{ toPhoto }, pen] = [perspective(corners, [width, height]), penFor(width, height)];
  const flat = pen.createImageData(width, height);
  const [from, to] = [pixels, flat].map((it) => new Uint32Array(it.data.buffer));
  for (let at = 0; at < to.length; at++) {
    const [x, y] = toPhoto([(at % width) + 0.5, Math.floor(at / width) + 0.5]).map(Math.floor);
    if (x >= 0 && x < pixels.width) to[at] = from[y * pixels.width + x];
  }
  pen.putImageData(flat, 0, 0);
  return pen.canvas.toDataURL("image/jpeg", 0.8);
}

/**
 * @param {number} width
 * @param {number} height
 */
function penFor(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
