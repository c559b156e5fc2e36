// What the page tells the scribe to tap next.

import { _ } from "../shared/words.js";
import { lacksCatch } from "./draft.js";
import { saysTheSame, seatOfFigure } from "./lines.js";

/** @import {Scribe} from "./scribe.js" */

/** @type {Record<string, string>} */
const FOR_VERBS = {
  place: _("Tap the hole on which this figure starts."),
  move: _("Tap where the walk ends, or each of its steps."),
  hack: _("Tap each hole that is hacked."),
  fish: _("Tap a hole that is fished."),
  melt: _("Tap the floe that melts."),
  refreeze: _("Tap the floe that turns solid again."),
  freeze: _("Tap the hole that freezes."),
  thaw: _("Tap the hole that thaws."),
};

/** @param {Scribe} scribe */
export function promptFor(scribe) {
  const { step, draft, row } = scribe;
  if (step === "look") return row?.entry?.say ?? _("Not saved yet");
  if (step === "over") return whenOver(scribe);
  if (step === "watch") return _("This phone only watches now, so that no turn is saved twice.");
  const isFaulty = scribe.verdict?.broken && !draft.line.ruling;
  if (
    row &&
    draft.focus === null &&
    !draft.isPicked &&
    !isFaulty &&
    saysTheSame(row.line, draft.line)
  ) {
    if (step === "holes") return _("To change a part, tap it below the board.");
    return _("If this turn was played, tap what the white die showed.");
  }
  if (step === "white") {
    return scribe.mayFinish ? _("Tap Done.") : _("Tap what the white die shows.");
  }
  if (step === "blue") return _("Tap what the blue die shows.");
  if (step === "catch") {
    const fault = scribe.verdict?.broken;
    if (fault) return withWayOut(scribe, fault);
    return lacksCatch(draft) ? _("Tap the catch.") : _("Tap the right catch, or the right hole.");
  }
  if (draft.focus !== null) return _("Tap the right hole.");
  return draft.line.kind === "sighting" ? whenSighting(draft.verb) : whenActing(scribe);
}

/** @param {Scribe} scribe */
function whenActing(scribe) {
  const { draft, offer, verdict } = scribe;
  const { actions, blue, ruling, kind } = draft.line;
  if (verdict?.broken && (!ruling || verdict.isImpossible)) {
    return withWayOut(scribe, verdict.broken);
  }
  if (offer.isComplete && !actions.length) return _("This roll allows nothing. Tap Done.");
  if (offer.isComplete || (kind === "start" && scribe.mayFinish)) return _("Tap Done.");
  const [verb, other] = offer.active;
  const mayEnd = !verdict?.owed && actions.length > 0 && kind !== "start";
  if (!verb) return mayEnd ? _("Tap the next action, or Done.") : _("Tap an action below.");
  if (other && verb !== "hack") return _("Tap a lit hole for the weather.");
  const isWalking = verb === "move" && actions[actions.length - 1]?.verb === "move";
  if (other) return _("Tap a hole to hack or fish it. For anything else, tap its button first.");
  const first = isWalking ? _("Tap the next step, if there is one.") : FOR_VERBS[verb];
  const weather = scribe.record.verbs[blue?.picture ?? ""] ?? [];
  const owesWeather = ![verb, ...actions.map((it) => it.verb)].some((it) => weather.includes(it));
  if (weather.length && owesWeather && (!verdict || isWalking)) {
    return `${first} ${_("For the weather, tap its button first.")}`;
  }
  return mayEnd || (!verdict && kind !== "start") ? `${first} ${_("Then tap Done.")}` : first;
}

/**
 * @param {Scribe} scribe
 * @param {string} fault
 */
function withWayOut({ verdict, row, mayFinish }, fault) {
  if (row) return `${fault} ${_("Tap the wrong part below the board.")}`;
  if (verdict?.isImpossible) return `${fault} ${_("Tap Undo.")}`;
  const wayOut = mayFinish
    ? _("Tap Undo, or Done if it was played so.")
    : _("Tap Undo, or go on if it was played so.");
  return `${fault} ${wayOut}`;
}

/** @param {string | null} verb */
function whenSighting(verb) {
  if (!verb) return _("Choose below what differs on the table, and then tap where.");
  return seatOfFigure(verb) === null
    ? _("Tap the holes that are like this. Then tap Done.")
    : _("Tap where this figure stands. Then tap Done.");
}

/** @param {Scribe} scribe */
function whenOver({ overview, record, writes }) {
  const ending = writes.length ? null : record.entries[record.entries.length - 1].ending;
  if (!overview.isDeclared) return `${ending ?? ""} ${_("Now count the tubs.")}`.trim();
  if (writes.length) return _("Keep this page open until all is saved.");
  if (record.disputed.length) return "";
  return ending ?? _("The record says that the game is not over. Tap Undo, or stop it under More.");
}
