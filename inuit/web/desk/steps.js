// The steps of the day, and which of them is next.

import { MOST_NAMED } from "../shared/tournament.js";
import { _ } from "../shared/words.js";

/** @import {TournamentView} from "../shared/python.js" */

/** @typedef {{step: string, title: string, isDone: boolean}} Step */

/**
 * What is to do, the step at which that is done, and the ways in which the day can go on.
 * @typedef {{text: string, step: string, offers: ("round" | "final" | "end")[]}} Next
 */

/**
 * @param {TournamentView} tournament
 * @returns {Step[]}
 */
export function stepsOf({ outline }) {
  const hasBegun = outline.length > 0;
  return [
    { step: "roster", title: _("Roster"), isDone: hasBegun },
    { step: "check-in", title: _("Check-in"), isDone: hasBegun },
    ...outline.map(({ round, title, missing, disputed }) => ({
      step: `round-${round}`,
      title,
      isDone: !missing.length && !disputed.length,
    })),
    { step: "awards", title: _("Awards"), isDone: false },
  ];
}

/**
 * @param {TournamentView} tournament
 * @returns {Next}
 */
export function nextStep({ outline, entrants, moment, latest }) {
  const here = {
    n: entrants.filter((it) => it.presence === "present").length,
    all: entrants.length,
  };
  if (!outline.length) {
    const text = _("Check who is here, then seat the first round. Here: {n} of {all}.", here);
    return { text, step: "check-in", offers: ["round"] };
  }
  const passedOver = latest?.unmet.find((it) => it.code === "other-finalists");
  if (passedOver && !latest?.tables.some((it) => it.begun)) {
    return { text: passedOver.message, step: `round-${outline.length}`, offers: [] };
  }
  const open = outline.find((it) => it.missing.length);
  if (open) {
    const values = { round: open.title, tables: open.missing.join(", "), n: open.missing.length };
    const text =
      values.n > MOST_NAMED
        ? _("{round}: enter the results. {n} tables are still to come.", values)
        : _("{round}: enter the results. Tables still to come: {tables}.", values);
    return { text, step: `round-${open.round}`, offers: [] };
  }
  const disputed = outline.find((it) => it.disputed.length);
  if (disputed) {
    const values = { round: disputed.title, tables: disputed.disputed.join(", ") };
    const text = _("{round}: say whether the slip or the record counts. Tables: {tables}.", values);
    return { text, step: `round-${disputed.round}`, offers: latest?.final ? [] : ["round"] };
  }
  if (moment === "finished") {
    return { text: _("The day is over. Print the certificates."), step: "awards", offers: [] };
  }
  const text = _("Every result is in. Here for the next round: {n} of {all}.", here);
  return { text, step: `round-${outline.length}`, offers: ["round", "final", "end"] };
}
