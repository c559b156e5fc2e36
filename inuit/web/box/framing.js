// How a box lies in its photo: reading the holes, moving corners, turning and mirroring.

import { MOST_HOLES, placeOf, withBoard, withoutNames, withPlaces } from "./edits.js";
import { perspective } from "./photo/geometry.js";
import { A4, otherWay, readBoard, readSheet } from "./photo/reading.js";

/** @import {Box} from "../shared/python.js" */
/** @import {Point} from "./photo/geometry.js" */
/** @import {Grey} from "./photo/grey.js" */
/** @import {Paper, Reading} from "./photo/reading.js" */
/** @import {Draft, Frame} from "./types.js" */

/**
 * A box with the board in a photo. If that shows no sheet, it has corners to drag and no holes.
 * @param {Box} box
 * @param {string} id The photo's.
 * @param {Grey} photo
 */
export function withPhoto(box, id, photo) {
  const { width, height } = photo;
  const reading = readSheet(photo);
  /** @type {Point[]} */
  const corners = [
    [1, 1],
    [9, 1],
    [9, 9],
    [1, 9],
  ].map(([x, y]) => [(x * width) / 10, (y * height) / 10]);
  const blank = {
    corners,
    paper: /** @type {Paper} */ (width < height ? "portrait" : "landscape"),
    places: [],
  };
  return {
    draft: withReading(box, { photo: id, size: null }, reading ?? blank),
    hasSheet: Boolean(reading),
  };
}

/**
 * The holes within the corners, in the place of those that the box has.
 * @param {Box} box
 * @param {Frame} frame
 * @param {Grey} photo
 */
export function withHolesFound(box, frame, photo) {
  const { corners, size } = frame;
  const reading = size ? readBoard(photo, corners, size) : readSheet(photo, corners);
  return withReading(box, frame, /** @type {Reading} */ (reading));
}

/**
 * With other corners the holes are found again; or if they were worked on, they stay where they
 * are in the photo.
 * @param {Box} box
 * @param {Frame} was
 * @param {Frame} frame
 * @param {Grey | undefined} photo
 * @returns {Draft}
 */
export function reframed(box, was, frame, photo) {
  if (photo && isAsFound(box, was)) return withHolesFound(box, frame, photo);
  const paper = box.paper ?? "landscape";
  const [before, after] = [was, frame].map((it) => framePerspective(it, paper));
  return { box: withPlaces(box, (hole) => after.toSheet(before.toPhoto(placeOf(hole)))), frame };
}

/**
 * The functions that map places on the sheet to the photo's pixels, and back.
 * @param {Frame} frame
 * @param {Paper} paper
 * @returns {ReturnType<typeof perspective>}
 */
export function framePerspective({ corners, size }, paper) {
  const { toPhoto, toSheet } = perspective(corners, size ?? A4[paper]);
  const [left, top] = marginsAround(size, paper);
  return {
    toPhoto: ([x, y]) => toPhoto([x - left, y - top]),
    toSheet(pixel) {
      const [x, y] = toSheet(pixel);
      return [x + left, y + top];
    },
  };
}

/**
 * The sheet after a quarter turn to the right.
 * @param {Draft} draft
 */
export function turned(draft) {
  const paper = draft.box.paper ?? "landscape";
  const place = (/** @type {Point} */ [x, y]) => /** @type {Point} */ ([A4[paper][1] - y, x]);
  const size = draft.frame?.size;
  return reordered(draft, otherWay(paper), place, [3, 0, 1, 2], size ? [size[1], size[0]] : null);
}

/**
 * The sheet as seen from its other side.
 * @param {Draft} draft
 */
export function mirrored(draft) {
  const paper = draft.box.paper ?? "landscape";
  const place = (/** @type {Point} */ [x, y]) => /** @type {Point} */ ([A4[paper][0] - x, y]);
  return reordered(draft, paper, place, [1, 0, 3, 2], draft.frame?.size ?? null);
}

/**
 * Moves all holes and corners. The names are dropped, as they follow the order of reading.
 * @param {Draft} draft
 * @param {Paper} paper
 * @param {(place: Point) => Point} newPlace
 * @param {number[]} order Which of the old corners each new one is.
 * @param {Point | null} size
 * @returns {Draft}
 */
function reordered({ box: was, frame }, paper, newPlace, order, size) {
  const box = withoutNames(withPlaces({ ...was, paper }, (hole) => newPlace(placeOf(hole))));
  if (!frame) return { box, frame };
  const found = isAsFound(was, frame) ? fingerprint(box) : "";
  return { box, frame: { ...frame, corners: order.map((it) => frame.corners[it]), size, found } };
}

/**
 * The box with the holes that were read. More than any board has, as in a page of text, count
 * as none.
 * @param {Box} old
 * @param {Pick<Frame, "photo" | "size">} frame
 * @param {Reading} reading
 * @returns {Draft}
 */
function withReading(old, { photo, size }, { corners, paper, places }) {
  const [left, top] = marginsAround(size, paper);
  const found = places.length > MOST_HOLES ? [] : places;
  const box = withBoard(
    old,
    paper,
    found.map(([x, y]) => [x + left, y + top]),
  );
  return { box, frame: { photo, corners, size, found: fingerprint(box) } };
}

/**
 * @param {Point | null} size
 * @param {Paper} paper
 */
function marginsAround(size, paper) {
  return A4[paper].map((whole, axis) => (size ? (whole - size[axis]) / 2 : 0));
}

/**
 * Whether nothing was done to the holes since they were found.
 * @param {Box} box
 * @param {Frame} frame
 */
export function isAsFound(box, frame) {
  return fingerprint(box) === frame.found;
}

/** @param {Box} box */
function fingerprint({ holes, link, unlink }) {
  const text = JSON.stringify([holes, link, unlink]);
  return String([...text].reduce((sum, it) => (sum * 31 + it.charCodeAt(0)) % (2 ** 31 - 1), 0));
}
