// One child's season, and putting right who she is on its days.

import { whyNot } from "../../shared/backend.js";
import { button } from "../../shared/controls.js";
import { hint, labelled, paragraphs, select, tick } from "../../shared/fields.js";
import { backend } from "../../shared/page.js";
import { askFirst, tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";

/** @import {SeasonStandingView, SeasonView} from "../../shared/python.js" */
/** @import {Controls} from "../view.js" */

/**
 * Says who an entrant is on other days, and returns that in words, with whose points move.
 * If that would erase a name, it asks first.
 * @param {Controls} controls
 * @param {Pick<SeasonView, "days">} season
 * @param {{day: string, entrant: number, others: Record<string, number | null>}} answer
 * @param {() => void} onChange
 * @returns {Promise<string>}
 */
export async function sendAnswer(controls, { days }, answer, onChange) {
  const body = { ...answer, season: days.map((it) => it.id), by: controls.desk.by || null };
  const send = async (erase = false) =>
    (await backend.post("season/children", { ...body, erase }).finally(onChange)).message;
  return send().catch((error) => {
    if (error.code !== "match-erases") throw error;
    askFirst(controls.done, {
      title: _("Erase these for good?"),
      content: [
        ...paragraphs([whyNot(error)]),
        tick(_("I know that this cannot be undone."), { required: true }),
      ],
      confirm: _("Erase for good"),
      send: async () => `${await send(true)} ${_("Erased.")}`,
    });
    return "";
  });
}

/**
 * @param {Controls} controls
 * @param {string} path The season's.
 * @param {number} child
 * @param {() => void} onChange
 */
export async function historyPanel(controls, path, child, onChange) {
  /** @type {SeasonView} */
  const season = await backend.get(`${path}&explain=${child}`);
  const own = /** @type {SeasonStandingView} */ (season.standings.find((it) => it.child === child));
  const mend = () => matchPanel(controls, season, own, onChange);
  tell(
    own.label,
    ...paragraphs(season.explanation),
    season.days.length > 1 && button(_("Put right who this is"), mend),
  );
}

/**
 * @param {Controls} controls
 * @param {SeasonView} season
 * @param {SeasonStandingView} own
 * @param {() => void} onChange
 */
function matchPanel(controls, { days, standings }, own, onChange) {
  const was = own.days.map((it) => it?.entrant ?? null);
  const fields = days.map(({ day }, at) => {
    const entrants = standings.flatMap((it) => it.days[at] ?? []);
    entrants.sort((one, other) => one.described.localeCompare(other.described));
    const options = [["", _("Nobody")], ...entrants.map((it) => [`${it.entrant}`, it.described])];
    return labelled(day, select(options, String(was[at] ?? ""), null, { name: `day-${at}` }));
  });
  askFirst(controls.done, {
    title: _("Who is {name} on each day?", { name: own.label }),
    content: [...fields, hint(_("Erasing a name follows this too."))],
    confirm: _("Save"),
    async send(given) {
      const now = days.map((_day, at) => Number(given[`day-${at}`]) || null);
      const from = now.findIndex(Boolean);
      // A day that was nobody's already is left out, so that a question about it stays open.
      const others = days.flatMap(({ id }, at) =>
        at !== from && (now[at] || was[at]) ? [[id, now[at]]] : [],
      );
      if (from < 0) return _("Nothing was saved, as she must be on at least one day.");
      if (!others.length) return "";
      const answer = {
        day: days[from].id,
        entrant: Number(now[from]),
        others: Object.fromEntries(others),
      };
      return sendAnswer(controls, { days }, answer, onChange);
    },
  });
}
