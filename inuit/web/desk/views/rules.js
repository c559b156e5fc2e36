// The field for choosing the rules of a new tournament or game.

import { drawInto, make } from "../../shared/dom.js";
import { labelled } from "../../shared/fields.js";
import { titleOf } from "../../shared/rulesets.js";
import { _ } from "../../shared/words.js";

/** @import {Desk} from "../desk.js" */

/**
 * Until the rulesets are known it gives no name, which means the default.
 * @param {Desk} desk
 */
export function rulesField(desk) {
  const list = /** @type {HTMLSelectElement} */ (make("select", { name: "rules" }));
  let chosen = "";
  list.addEventListener("change", () => {
    chosen = list.value;
  });
  const draw = () =>
    drawInto(list, desk.rulesets, () => {
      const isChosen = desk.rulesets.some((it) => it.name === chosen);
      return desk.rulesets.map((it) => {
        const selected = isChosen ? it.name === chosen : it.default;
        return make("option", { value: it.name, selected }, titleOf(it));
      });
    });
  return { field: labelled(_("Rules"), list), draw };
}
