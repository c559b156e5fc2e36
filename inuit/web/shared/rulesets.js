// The rulesets that have a name.

import { _ } from "./words.js";

/** @import {KnownRulesetView} from "./python.js" */

/** @type {Record<string, string>} */
export const BUILT_IN = { "kayanak-1998": _("The whole game"), beginner: _("For beginners") };

/** @param {KnownRulesetView} ruleset */
export function titleOf({ name, kept }) {
  return kept ? name : _("{rules}, on the built-in board", { rules: BUILT_IN[name] });
}
