// The photo, with its four corners to drag.

import { button } from "../../shared/controls.js";
import { drawInto, make } from "../../shared/dom.js";
import { field, form, hint, row } from "../../shared/fields.js";
import { notify } from "../../shared/page.js";
import { _ } from "../../shared/words.js";
import { placeOf } from "../edits.js";
import { framePerspective, isAsFound, reframed, withHolesFound } from "../framing.js";
import { distance, isConvex } from "../photo/geometry.js";
import { ARROWS, Surface } from "../surface.js";
import { afterWarning, bench } from "./parts.js";

/** @import {Photo} from "../photo/files.js" */
/** @import {Point} from "../photo/geometry.js" */
/** @import {Picture, Tool} from "../surface.js" */
/** @import {Draft, Frame} from "../types.js" */
/** @import {Controls, Step} from "../view.js" */

/** As a share of the photo's longer side. */
const RING = 0.035;

/** @type {Step} */
export function cornersStep(controls) {
  const { editor, album } = controls;
  const surface = new Surface(_("The photo"), cornerTool(controls), controls);
  const [found, tools] = [
    make("p", { id: "found", role: "status" }),
    make("div", { id: "tools", class: "stack" }),
  ];
  const draw = () => {
    const settled = editor.history.steps.now;
    const [{ frame }, n] = [editor.draft, settled.box.holes.length];
    const photo = frame && album.photos.get(frame.photo);
    if (!frame || !photo) return;
    surface.show(photoPicture(photo, frame, settled));
    drawInto(found, n, () => [
      n
        ? make("b", {}, _("Holes: {n}", { n }))
        : make(
            "b",
            { class: "warning" },
            _(
              "No holes were found within these corners. You can also add them by hand, in the next step.",
            ),
          ),
    ]);
    drawInto(tools, [frame.photo, frame.size], () => toolsFor(controls, frame.size));
  };
  return { content: [bench(surface, found, tools)], draw };
}

/**
 * @param {Controls} controls
 * @returns {Tool}
 */
function cornerTool(controls) {
  const { editor, album } = controls;
  /** @type {(corner: number, by: Point) => Point[]} */
  const cornersWith = (corner, [right, down]) =>
    frameOf(controls).corners.map(([x, y], at) => (at === corner ? [x + right, y + down] : [x, y]));
  return {
    grab(from) {
      const { photo, corners } = frameOf(controls);
      const { width = 0, height = 0 } = album.photos.get(photo)?.pixels ?? {};
      const far = corners.map((it) => distance(it, from));
      const corner = far.indexOf(Math.min(...far));
      if (far[corner] > 4 * RING * Math.max(width, height)) return;
      let dropped = corners;
      return {
        // The ring moves as the finger does, and so need not lie under it.
        move([x, y]) {
          const moved = cornersWith(corner, [x - from[0], y - from[1]]);
          const [left, top] = [moved[corner][0] / width, moved[corner][1] / height];
          if (isConvex(moved) && Math.max(Math.abs(left - 0.5), Math.abs(top - 0.5)) < 0.5 + RING)
            dropped = moved;
          editor.dragged = { box: editor.box, frame: { ...frameOf(controls), corners: dropped } };
        },
        drop: () => reframe(controls, { corners: dropped }),
      };
    },
    press(corner, key) {
      const moved = ARROWS[key] && cornersWith(corner, [4 * ARROWS[key][0], 4 * ARROWS[key][1]]);
      if (moved && isConvex(moved)) reframe(controls, { corners: moved }, `corner ${corner}`);
      return Boolean(moved);
    },
  };
}

/**
 * @param {Controls} controls
 * @param {Point | null} size
 */
function toolsFor(controls, size) {
  const { editor, album, act, go } = controls;
  const findAgain = () => {
    const photo = album.photos.get(frameOf(controls).photo);
    if (photo) editor.begin(withHolesFound(editor.box, frameOf(controls), photo.grey));
  };
  /** @param {Record<string, string>} fields */
  function setSize({ width, height }) {
    const [a, b, c] = frameOf(controls).corners;
    const ratio = (Number(width) / Number(height)) * (distance(b, c) / distance(a, b));
    if (ratio > 1.6 || ratio < 1 / 1.6)
      return notify(_("The photo does not look like that. Are the width and the height swapped?"));
    act(() => reframe(controls, { size: [Number(width), Number(height)] }));
  }
  const length = { type: "number", min: 100, max: 500, step: 0.5, required: true };
  const sizes = [
    field(_("Width, in mm"), "width", { ...length, value: size?.[0] }),
    field(_("Height, in mm"), "height", { ...length, value: size?.[1] }),
  ];
  const board = form(
    setSize,
    hint(
      _(
        "Put the rings on the corners of the upper board, and measure that. It is taken to lie in the middle of the sheet.",
      ),
    ),
    make("div", { class: "numbers" }, ...sizes),
    row(
      make("button", {}, _("Use this size")),
      size && button(_("It is an A4 sheet"), () => act(() => reframe(controls, { size: null }))),
    ),
  );
  return [
    button(_("Find the holes again"), () => {
      const warning = _("The floes, and whatever else you did to the holes, are then gone.");
      const isWorkedOn = !isAsFound(editor.box, frameOf(controls));
      afterWarning(controls, _("Find the holes again"), isWorkedOn && warning, findAgain);
    }),
    button(_("Choose another photo"), () => go("start")),
    make(
      "details",
      { open: size && "" },
      make("summary", {}, _("It is a photo of the board itself")),
      board,
    ),
  ];
}

/**
 * @param {Controls} controls
 * @param {Partial<Frame>} change
 * @param {string} [run]
 */
function reframe(controls, change, run) {
  const [{ history }, was] = [controls.editor, frameOf(controls)];
  const photo = controls.album.photos.get(was.photo)?.grey;
  history.add(reframed(history.steps.now.box, was, { ...was, ...change }, photo), run);
}

/**
 * The draft's frame. It is never null here, as this step is shown only for a draft with a photo.
 * @param {Controls} controls
 */
function frameOf({ editor }) {
  return /** @type {Frame} */ (editor.history.steps.now.frame);
}

/**
 * @param {Photo} photo
 * @param {Frame} frame
 * @param {Draft} settled The draft before any drag, whose holes are shown.
 * @returns {Picture}
 */
function photoPicture({ address, pixels: { width, height } }, { corners }, settled) {
  const ring = RING * Math.max(width, height);
  const { toPhoto } = framePerspective(
    /** @type {Frame} */ (settled.frame),
    settled.box.paper ?? "landscape",
  );
  const things = () => [
    make("path", { class: "outline", d: `M${corners.join(" ")}z`, "stroke-width": ring / 16 }),
    ...settled.box.holes.map((hole) => {
      const [cx, cy] = toPhoto(placeOf(hole));
      return make("circle", { class: "outline", cx, cy, r: ring / 3, "stroke-width": ring / 16 });
    }),
    ...corners.map((place, at) => {
      const attributes = {
        class: "corner",
        transform: `translate(${place.join(" ")}) scale(${ring / 40})`,
        "data-thing": at,
        role: "button",
        tabindex: 0,
        "aria-label": _("Corner {number}", { number: at + 1 }),
      };
      return make(
        "g",
        attributes,
        make("circle", { r: 40 }),
        make("path", { d: "M-40 0h32m16 0h32M0-40v32m0 16v32" }),
      );
    }),
  ];
  return { area: [0, 0, width, height], address, things, shown: [corners, settled] };
}
