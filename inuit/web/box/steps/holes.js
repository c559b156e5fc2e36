// Adding, moving and removing holes, and turning the sheet the right way up.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { hint, row } from "../../shared/fields.js";
import { notify } from "../../shared/page.js";
import { _ } from "../../shared/words.js";
import { MOST_HOLES, spacingIn, withHole, withoutHole, withPlaces } from "../edits.js";
import { mirrored, turned } from "../framing.js";
import { touchedHole } from "../sheet.js";
import { ARROWS } from "../surface.js";
import { afterWarning, sheetStep } from "./parts.js";

/** @import {Box} from "../../shared/python.js" */
/** @import {Editor} from "../editor.js" */
/** @import {Point} from "../photo/geometry.js" */
/** @import {Tool} from "../surface.js" */
/** @import {Step} from "../view.js" */

/** @type {Step} */
export function holesStep(controls) {
  const { editor, act } = controls;
  const shown = () => [editor.box.holes.length, editor.hole?.id, editor.box.paper];
  return sheetStep(controls, { codes: ["holes-close"] }, holeTool(editor), shown, () => {
    const { box, hole } = editor;
    const remove = () => act(() => hole && editor.edit(withoutHole(editor.box, hole.id)));
    const renames = _(
      "The holes then get new names, and ice paper that is printed no longer fits.",
    );
    /** @type {(label: string, change: typeof turned) => Element} */
    const reorient = (label, change) =>
      button(label, () => {
        const warning = editor.box.holes.some((it) => it.name) && renames;
        afterWarning(controls, label, warning, () => editor.history.add(change(editor.draft)));
      });
    return [
      make(
        "p",
        { id: "found", role: "status" },
        make("b", {}, _("Holes: {n}", { n: box.holes.length })),
      ),
      button(_("Remove this hole"), remove, { disabled: !hole }),
      box.paper &&
        hint(_("The sheet must lie here as it did in the box, seen from where you sit.")),
      box.paper && row(reorient(_("Turn it"), turned), reorient(_("Mirror it"), mirrored)),
      !box.paper &&
        hint(_("This board was not measured on a sheet, so there is no ice paper for it.")),
    ];
  });
}

/**
 * @param {Editor} editor
 * @returns {Tool}
 */
function holeTool(editor) {
  /** @type {(id: number, by: Point) => Box} */
  const moved = (id, [right, down]) =>
    withPlaces(editor.history.steps.now.box, (it) => it.id === id && [it.x + right, it.y + down]);
  return {
    tap(place) {
      const hole = touchedHole(editor, place, 0.45);
      if (!hole && editor.box.holes.length >= MOST_HOLES)
        return notify(_("A board has at most {most} holes.", { most: MOST_HOLES }));
      if (!hole) editor.edit(withHole(editor.box, place));
      editor.selected = (hole ?? editor.box.holes[editor.box.holes.length - 1]).id;
    },
    grab(from) {
      const hole = touchedHole(editor, from, 0.45);
      return (
        hole && {
          move([x, y]) {
            editor.selected = hole.id;
            editor.dragged = { ...editor.draft, box: moved(hole.id, [x - from[0], y - from[1]]) };
          },
          drop: () => editor.edit(editor.box),
        }
      );
    },
    press(id, key) {
      const [arrow, step] = [ARROWS[key], editor.box.paper ? 0.5 : spacingIn(editor.box) / 20];
      if (arrow) editor.edit(moved(id, [step * arrow[0], step * arrow[1]]), `hole ${id}`);
      else if (key === "Delete" || key === "Backspace") editor.edit(withoutHole(editor.box, id));
      else if (key !== "Enter") return false;
      editor.selected = id;
      return true;
    },
  };
}
