// The next step of the day, which stands above every view.

import { button } from "../../shared/controls.js";
import { byId, drawInto, make } from "../../shared/dom.js";
import { link, row } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { roundIn, tableIn } from "../day.js";
import { endPanel, finalPanel, seatNextRound } from "../panels/seats.js";
import { nextStep, stepsOf } from "../steps.js";
import { unsavedNote } from "./typing.js";

/** @import {Desk} from "../desk.js" */
/** @import {Controls} from "../view.js" */

/** @param {Controls} controls */
export function drawNext(controls) {
  const { desk, addressOf } = controls;
  const tournament = desk.day?.tournament;
  byId("next").hidden =
    !tournament || ["new", "games"].includes(desk.step) || tableIn(desk.step) > 0;
  if (!tournament) return;
  const { text, step, offers } = nextStep(tournament);
  const [round, isBetween] = [tournament.outline.length + 1, tournament.moment === "between"];
  const unseen = typedElsewhere(desk);
  drawInto(byId("next"), [text, step, offers, round, desk.place, unseen], () => {
    const hasWork =
      !isBetween || tournament.outline.some((it) => it.missing.length + it.disputed.length);
    const target = stepsOf(tournament).find((it) => it.step === (hasWork ? step : "check-in"));
    const isMain = !offers.length || (hasWork && round > 1);
    const buttons = {
      round: button(_("Seat round {round}", { round }), () => seatNextRound(controls), {
        class: !isMain && "main",
      }),
      final: button(_("Seat the final"), () => finalPanel(controls)),
      end: button(_("End without a final"), () => endPanel(controls)),
    };
    const way =
      target &&
      target.step !== desk.step &&
      link(_("Go to: {step}", { step: target.title }), addressOf({ step: target.step }), {
        class: isMain ? "button main" : "button",
      });
    const notes = unseen.map(({ name, typed }) => unsavedNote(controls, name, typed));
    return [make("p", {}, text), row(...offers.map((it) => buttons[it]), way), ...notes];
  });
}

/**
 * The slips that are typed and not saved, and whose tables are not on the screen.
 * @param {Desk} desk
 */
function typedElsewhere({ slips, day, step }) {
  return Object.keys(slips?.all ?? {}).flatMap((name) => {
    const [round, number] = name.split(",").map(Number);
    const table = day?.table(round, number);
    if (table) slips?.dropSaved(table);
    const typed = slips?.typedAt(name) ?? {};
    const isShown = round === roundIn(step) && (table || !day?.round(round));
    return isShown || slips?.sending.has(name) || !Object.keys(typed).length ? [] : { name, typed };
  });
}
