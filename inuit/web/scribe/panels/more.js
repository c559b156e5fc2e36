// The menu, and what else can happen at a table besides an ordinary turn.

import { button, player } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { _ } from "../../shared/words.js";
import { KINDS } from "../summary.js";
import { closeButton, form, textField } from "./forms.js";

/** @import {Scribe} from "../scribe.js" */
/** @import {Panel} from "./panels.js" */

/** @type {Panel} */
export function menuPanel(scribe, controls) {
  const { act, open } = controls;
  const { outlook, step, editor, draft, writes } = scribe;
  const isTapping = step !== "over";
  const isInTurn = isTapping && draft.line.kind !== "start";
  const isUnderWay = !editor && outlook.next.turn > 0 && !outlook.isStopped;
  const opens = (/** @type {string} */ name) => () => open({ name });
  /** @type {[label: string, press: () => void, isOffered: unknown][]} */
  const items = [
    [KINDS.unseen, () => act(() => scribe.pass("unseen")), isInTurn],
    [KINDS.skip, () => act(() => scribe.pass("skip")), isInTurn],
    [_("Ruling or note"), opens("remarks"), isTapping],
    [KINDS.sighting, () => act(() => scribe.beginSighting()), isUnderWay],
    [KINDS.leave, opens("leave"), isUnderWay && isTapping && outlook.order.length > 1],
    [KINDS.stop, opens("stop"), isUnderWay && !outlook.isOver],
    // While turns wait, only the table knows that the last of them has ended the game.
    [_("The game is over"), opens("result"), isUnderWay && isTapping && writes.length],
  ];
  const buttons = items.map(([label, press, isOffered]) =>
    isOffered ? button(label, press) : null,
  );
  return [_("More"), make("div", { class: "menu" }, ...buttons), closeButton(controls)];
}

/** @type {Panel} */
export function remarksPanel(scribe, controls) {
  const { ruling, note } = scribe.draft.line;
  return [
    _("Ruling or note"),
    form(
      controls,
      _("OK"),
      (fields) => controls.act(() => scribe.amend({ ruling: fields.ruling, note: fields.note })),
      textField(_("Ruling: why it stands although it breaks a rule"), "ruling", { value: ruling }),
      textField(_("Note"), "note", { value: note }),
    ),
  ];
}

/** @type {Panel} */
export function stopPanel(scribe, controls) {
  return [
    KINDS.stop,
    form(
      controls,
      KINDS.stop,
      ({ reason }) => controls.act(() => scribe.close("stop", { note: reason })),
      make("p", {}, _("This ends the game early, as it stands now.")),
      halfTapped(scribe),
      textField(_("Reason"), "reason"),
    ),
  ];
}

/** @type {Panel} */
export function leavePanel(scribe, controls) {
  const choices = scribe.outlook.order.map((seat) => {
    const choice = make("input", { type: "radio", name: "seat", value: seat, required: true });
    return make("label", { class: "choice" }, choice, ...player(scribe.record.names, seat));
  });
  return [
    KINDS.leave,
    form(
      controls,
      _("OK"),
      ({ seat }) => controls.act(() => scribe.close("leave", { seat: Number(seat) })),
      halfTapped(scribe),
      ...choices,
    ),
  ];
}

/** @param {Scribe} scribe */
export function halfTapped({ hasBegun }) {
  const warning = _("The turn that you have begun is left out. To keep it, finish it first.");
  return hasBegun && make("p", { class: "warning" }, warning);
}
