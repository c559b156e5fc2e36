// Which holes are neighbours.

import { button } from "../../shared/controls.js";
import { hint, tick } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { placeOf, spacingIn } from "../edits.js";
import { offSegment } from "../photo/geometry.js";
import { touchedHole } from "../sheet.js";
import { onEnter, sheetStep } from "./parts.js";

/** @import {Editor} from "../editor.js" */
/** @import {Point} from "../photo/geometry.js" */
/** @import {Link} from "../types.js" */
/** @import {Step} from "../view.js" */

const CODES = ["no-neighbour", "floe-in-pieces", "ice-falls-apart"];

/** @type {Step} */
export function neighboursStep(controls) {
  const { editor, act } = controls;
  /** @param {number} id */
  function tapHole(id) {
    const first = editor.hole?.id;
    if (first === undefined || first === id) editor.selected = first === id ? null : id;
    else editor.toggle([first, id]);
  }
  /** @param {Point} place */
  function tap(place) {
    const hole = touchedHole(editor, place, editor.hole ? 0.55 : 0.32);
    const line = editor.hole ? undefined : touchedLine(editor, place);
    if (hole) tapHole(hole.id);
    else if (line) editor.toggle(line);
    else editor.selected = null;
  }
  const isChanged = () => editor.box.link.length + editor.box.unlink.length > 0;
  const change = (/** @type {object} */ part) => act(() => editor.edit({ ...editor.box, ...part }));
  const shown = () => [editor.box.diagonals, isChanged(), editor.hole?.id];
  return sheetStep(
    controls,
    { label: "name", links: true, codes: CODES },
    { tap, press: onEnter(tapHole) },
    shown,
    () => [
      tick(
        _("Holes across a square are neighbours too"),
        { id: "diagonals", checked: editor.box.diagonals },
        (diagonals) => change({ diagonals }),
      ),
      button(_("Go back to the proposal"), () => change({ link: [], unlink: [] }), {
        disabled: !isChanged(),
      }),
      hint(
        editor.hole
          ? _("Now tap the other hole.")
          : _("A figure walks, hacks and fishes along these lines, also from floe to floe."),
      ),
    ],
  );
}

/**
 * The line that a finger means, of those that are there and those that were taken away.
 * @param {Editor} editor
 * @param {Point} place
 * @returns {Link | undefined}
 */
function touchedLine({ box, links }, place) {
  const places = new Map(box.holes.map((it) => [it.id, placeOf(it)]));
  const far = (/** @type {Link} */ pair) =>
    offSegment(place, /** @type {Point[]} */ (pair.map((it) => places.get(it))));
  const reach = 0.2 * spacingIn(box);
  return [...links, ...box.unlink]
    .filter((it) => far(it) < reach)
    .sort((a, b) => far(a) - far(b))[0];
}
