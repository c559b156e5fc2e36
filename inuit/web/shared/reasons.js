// What is wrong with a sheet, and what would mend it, in words.

import { make } from "./dom.js";
import { _ } from "./words.js";

/** @import {ReasonView, RepairView} from "./python.js" */

/** @param {ReasonView} reason */
export function placed({ line, turn, player, message }) {
  const place = [line && _("line {line}", { line }), turn && _("turn {turn}", { turn }), player];
  const said = place.filter(Boolean).join(", ");
  return said ? `${said}: ${message}` : message;
}

/** @param {RepairView} repair */
export function repairInWords({ message, was, text, outcome }) {
  return [
    make("p", {}, message),
    was && make("del", {}, was),
    text && make("ins", {}, text),
    outcome && make("small", {}, outcome),
  ];
}
