// Finding children in a list, and what is doubtful about their age groups.

import { _ } from "../shared/words.js";

/** @import {EntrantView, TournamentView} from "../shared/python.js" */

/**
 * Those whose name, class and group hold every typed word, from A to Z.
 * @param {EntrantView[]} entrants
 * @param {string} typed
 */
export function matching(entrants, typed) {
  const words = plain(typed).split(/\s+/);
  const fits = (/** @type {EntrantView} */ it) => {
    const text = plain([it.label, it.class, it.group].join(" "));
    return words.every((word) => text.includes(word));
  };
  return entrants
    .filter(fits)
    .sort((one, other) => one.label.localeCompare(other.label, undefined, { numeric: true }));
}

/**
 * Warns of children with no age group, or alone in theirs. Where groups are ranked separately, a
 * mistyped or empty one would get winners of its own.
 * @param {Pick<TournamentView, "entrants" | "settings">} tournament
 */
export function doubtsAboutGroups({ entrants, settings }) {
  if (!settings?.groups_separate) return [];
  /** @type {Map<string, EntrantView[]>} */
  const groups = new Map();
  for (const it of entrants) {
    const key = plain(it.group ?? "").replace(/\s/g, "");
    groups.set(key, [...(groups.get(key) ?? []), it]);
  }
  return [...groups.values()].flatMap((members) => {
    const [{ label: name, group }] = members;
    if (groups.size === 1) return [];
    if (!group)
      return _("No age group: {names}.", { names: members.map((it) => it.label).join(", ") });
    return members.length > 1
      ? []
      : _("{name} is alone in the age group {group}.", { name, group });
  });
}

/**
 * The children who are told apart only by their numbers, which they do not know.
 * @param {EntrantView[]} entrants
 */
export function numberedNamesakes(entrants) {
  return matching(entrants, "").filter((it) => it.label === `${it.name} (${it.entrant})`);
}

/**
 * Text without capitals and accents.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
