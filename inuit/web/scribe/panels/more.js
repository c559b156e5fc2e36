// The menu, and what else can happen at a table besides an ordinary turn.

import { button, player } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { _ } from "../../shared/words.js";
import { KINDS, titleOf } from "../summary.js";
import { closeButton, form, textField } from "./forms.js";

/** @import {Scribe} from "../scribe.js" */
/** @import {Panel} from "./panels.js" */

/** @type {Panel} */
export function menuPanel(scribe, controls) {
  const { act, open } = controls;
  const { overview, step, editor, draft } = scribe;
  const isTapping = step !== "over";
  const isRolled = !editor && overview.next.white !== null;
  const isInTurn = isTapping && draft.line.kind !== "start" && !isRolled;
  const isUnderWay = !editor && overview.next.turn > 0 && !overview.isStopped;
  const opens = (/** @type {string} */ name) => () => open({ name });
  const passes = (/** @type {"skip" | "unseen"} */ kind) => () =>
    !editor && draft.line.actions.length
      ? open({ name: "pass", kind })
      : act(() => scribe.pass(kind));
  /** @type {[label: string, press: () => void, isOffered: unknown][]} */
  const items = [
    [KINDS.unseen, passes("unseen"), isInTurn],
    [KINDS.skip, passes("skip"), isInTurn],
    [_("Ruling or note"), opens("remarks"), isTapping],
    [KINDS.sighting, () => act(() => scribe.beginSighting()), isUnderWay],
    [KINDS.leave, opens("leave"), isUnderWay && isTapping && overview.order.length > 1],
    [KINDS.stop, opens("stop"), isUnderWay && !overview.isOver],
    // Only the table knows it if the record is short of fish, or its last turns wait.
    [_("The game is over"), opens("result"), isUnderWay && isTapping],
  ];
  const buttons = items.map(([label, press, isOffered]) =>
    isOffered ? button(label, press) : null,
  );
  return [_("More"), make("div", { class: "menu" }, ...buttons), closeButton(controls)];
}

/** @type {Panel} */
export function passPanel(scribe, controls, { kind }) {
  const pass = () => controls.act(() => scribe.pass(kind));
  return [KINDS[kind], form(controls, KINDS[kind], pass, halfTapped(scribe))];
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
      make("p", { class: "row" }, ...titleOf(scribe.draft.line, scribe.record.names)),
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
  const choices = scribe.overview.order.map((seat) => {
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

/** @type {Panel} */
export function nextRoundPanel(scribe, controls) {
  const leave = () =>
    controls.act(() => {
      scribe.keep("draft", null);
      scribe.keep("editor", null);
      scribe.session.link.showLatest();
    });
  const isOpen = !scribe.overview.isDeclared || scribe.record.disputed.length > 0;
  return [
    _("The next round is seated."),
    isOpen && make("p", {}, _("This game has no result that counts. Leave it as it is?")),
    halfTapped(scribe),
    scribe.writes.length > 0 && make("p", {}, _("What waits is still sent to this game.")),
    button(_("Go to the next round"), leave),
    closeButton(controls),
  ];
}

/** @param {Scribe} scribe */
export function halfTapped({ hasBegun }) {
  const warning = _("The turn that you have begun is left out. To keep it, finish it first.");
  return hasBegun && make("p", { class: "warning" }, warning);
}
