// Printing ice paper, with the shift that this browser's printer needs.

import { make } from "../../shared/dom.js";
import { card, field, form, hint, row } from "../../shared/fields.js";
import { pageInNewTab } from "../../shared/tabs.js";
import { _ } from "../../shared/words.js";

/** @import {Editor} from "../editor.js" */
/** @import {Controls} from "../view.js" */

const LARGEST_SHIFT = 20;

/**
 * @param {Editor} editor
 * @param {{rules: string} | {rules_toml: string}} which
 */
export function printIcePaper({ backend, store }, which) {
  return pageInNewTab(_("Print ice paper"), () =>
    backend.post("rulesets/ice-paper", { ...which, ...store.get("box:shift") }),
  );
}

/**
 * @param {Controls} controls
 * @param {(use: (toml: string) => Promise<void>) => void} withRuleset
 */
export function icePaperCard({ editor }, withRuleset) {
  const shift = { right: 0, down: 0, ...editor.store.get("box:shift") };
  const length = { type: "number", min: -LARGEST_SHIFT, max: LARGEST_SHIFT, step: 0.1 };
  const print = () => withRuleset((toml) => printIcePaper(editor, { rules_toml: toml }));
  /** @param {Event} event */
  function onchange({ target }) {
    if (!(target instanceof HTMLInputElement) || !target.checkValidity()) return;
    shift[target.name] = Number(target.value);
    editor.store.set("box:shift", shift);
  }
  const numbers = [
    field(_("Move right, in mm"), "right", { ...length, onchange, value: shift.right }),
    field(_("Move down, in mm"), "down", { ...length, onchange, value: shift.down }),
  ];
  return card(
    _("Ice paper"),
    form(
      print,
      make(
        "p",
        {},
        _("Play through this in place of a blank sheet, and each hole shows its name."),
      ),
      row(make("button", {}, _("Print ice paper"))),
      hint(
        _(
          "If the names lie beside their holes, move them and print again. For left or up, type a minus.",
        ),
      ),
      make("div", { class: "numbers" }, ...numbers),
    ),
  );
}
