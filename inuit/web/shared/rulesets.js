// The rulesets that have a name.

import { _ } from "./words.js";

/** @typedef {{name: string, kept: boolean, default: boolean, measured: boolean}} KnownRuleset */

/** @type {Record<string, string>} */
export const BUILT_IN = { "kayanak-1998": _("The whole game"), beginner: _("For beginners") };

/** @param {KnownRuleset} ruleset */
export function titleOf({ name, kept }) {
  return kept ? name : _("{rules}, on the built-in board", { rules: BUILT_IN[name] });
}
