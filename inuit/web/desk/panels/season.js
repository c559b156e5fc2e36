// One child's season, and putting right who she is on its days.

import { button } from "../../shared/controls.js";
import { hint, labelled, paragraphs, select } from "../../shared/fields.js";
import { backend } from "../../shared/page.js";
import { askFirst, tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";

/** @import {Controls} from "../view.js" */

/** @typedef {{entrant: number, label: string}} Who */
/** @typedef {{day: string, entrant: number, other_day: string, choices: Who[], question: string}} Doubt */
/** @typedef {{child: number, label: string, matched_by_name: boolean, days: (Who | null)[]}} Standing */

/**
 * @typedef {object} Season
 * @property {Standing[]} standings
 * @property {{day: string}[]} days
 * @property {Doubt[]} doubts
 * @property {{message: string}[]} warnings
 * @property {string[]} explanation
 * @property {{title: string | null, children: number[], rows: string[][]}[]} tables
 * @property {string[]} key
 */

/**
 * Says who an entrant is on another day, and returns that in words.
 * @param {Controls} controls
 * @param {string} day
 * @param {number} entrant
 * @param {string} otherDay
 * @param {number | null} other
 * @returns {Promise<string>}
 */
export async function sendMatch({ desk }, day, entrant, otherDay, other) {
  const body = { entrant, other_day: otherDay, other_entrant: other, by: desk.by || null };
  return (await backend.post(`tournaments/${encodeURIComponent(day)}/matches`, body)).message;
}

/**
 * @param {Controls} controls
 * @param {string} path The season's.
 * @param {number} child
 * @param {() => void} onChange
 */
export async function historyPanel(controls, path, child, onChange) {
  /** @type {Season} */
  const season = await backend.get(`${path}&explain=${child}`);
  const own = /** @type {Standing} */ (season.standings.find((it) => it.child === child));
  const mend = () => matchPanel(controls, season, own, onChange);
  tell(
    own.label,
    ...paragraphs(season.explanation),
    season.days.length > 1 && button(_("Put right who this is"), mend),
  );
}

/**
 * @param {Controls} controls
 * @param {Season} season
 * @param {Standing} own
 * @param {() => void} onChange
 */
function matchPanel(controls, { days, standings }, own, onChange) {
  const hers = days.flatMap((_day, at) => (own.days[at] ? [at] : []));
  // Each day is matched with the nearest of her others, as that is where a match was made.
  const pairs = days.flatMap((_day, at) => {
    const from = hers.find((it) => it > at) ?? hers.filter((it) => it < at).pop();
    return from === undefined ? [] : [{ at, from, was: String(own.days[at]?.entrant ?? "") }];
  });
  const fields = pairs.map(({ at, was }) => {
    const entrants = standings.flatMap((it) => it.days[at] ?? []);
    entrants.sort((one, other) => one.label.localeCompare(other.label));
    const options = [["", _("Nobody")], ...entrants.map((it) => [String(it.entrant), it.label])];
    return labelled(days[at].day, select(options, was, null, { name: `day-${at}` }));
  });
  askFirst(controls.done, {
    title: _("Who is {name} on each day?", { name: own.label }),
    content: [...fields, hint(_("Erasing a name follows this too."))],
    confirm: _("Save"),
    async send(given) {
      const said = [];
      const changed = pairs.filter((it) => given[`day-${it.at}`] !== it.was);
      // Saving with no change confirms what only a name had matched.
      const confirmed = pairs.filter((it) => own.matched_by_name && it.was && it.at < it.from);
      try {
        for (const { at, from } of changed.length ? changed : confirmed) {
          const { entrant } = /** @type {Who} */ (own.days[from]);
          const other = Number(given[`day-${at}`]) || null;
          said.push(await sendMatch(controls, days[from].day, entrant, days[at].day, other));
        }
      } finally {
        onChange();
      }
      return said.join(" ");
    },
  });
}
