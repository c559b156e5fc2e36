// The names of the holes.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { field, form, hint } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { withoutNames } from "../edits.js";
import { touchedHole } from "../sheet.js";
import { onEnter, sheetStep } from "./parts.js";

/** @import {Point} from "../photo/geometry.js" */
/** @import {Step} from "../view.js" */

const CODES = ["name-twice", "bad-rules-value"];

/** @type {Step} */
export function namesStep(controls) {
  const { editor, act } = controls;
  const select = (/** @type {number | undefined} */ id) =>
    Object.assign(editor, { selected: id ?? null });
  const tool = {
    tap: (/** @type {Point} */ place) => select(touchedHole(editor, place)?.id),
    press: onEnter(select),
  };
  const hasOwn = () => editor.box.holes.some((it) => it.name);
  const nameOfHole = () => editor.hole && editor.names.get(editor.hole.id);
  /** @param {Record<string, string>} fields */
  const rename = ({ name }) =>
    act(() => editor.rename(editor.selected ?? -1, name.trim().toLowerCase()));
  const rule = _("A letter, and then letters or digits, as in c4.");
  const attributes = {
    id: "hole-name",
    required: true,
    maxlength: 16,
    pattern: " *[A-Za-z][A-Za-z0-9]* *",
    title: rule,
    autocapitalize: "none",
  };
  return sheetStep(
    controls,
    { label: "name", codes: CODES },
    tool,
    () => [editor.hole?.id, nameOfHole(), hasOwn()],
    () => [
      editor.hole
        ? form(
            rename,
            field(_("Name of this hole"), "name", { ...attributes, value: nameOfHole() }),
            hint(rule),
            make("button", {}, _("Rename")),
          )
        : hint(_("The number is the row, from the top. The letters go from left to right.")),
      button(_("Propose all names again"), () => act(() => editor.edit(withoutNames(editor.box))), {
        disabled: !hasOwn(),
      }),
    ],
  );
}
