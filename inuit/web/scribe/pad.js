// The buttons under the board: dice, verbs, catches, and what is left to do after the end.

import { button, player, verbButton } from "../shared/controls.js";
import { dieKeys, isAmong } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { fishes, icon, symbols } from "../shared/pictures.js";
import { _ } from "../shared/words.js";
import { seatOfFigure } from "./lines.js";
import { ICE, tubLabel } from "./summary.js";

/** @import {FaceView} from "../shared/python.js" */
/** @import {Child} from "../shared/dom.js" */
/** @import {Tub} from "../shared/types.js" */
/** @import {Scribe} from "./scribe.js" */
/** @import {Controls} from "./view.js" */

/** A real die may show what our ruleset's does not, so every face has a key. */
const DOTS = [0, 1, 2, 3, 4, 5, 6, null];
/** Up to three fish, as in a dip of the program's. More are typed in. */
const CATCHES = [0, 1, 2, 3].flatMap((big) =>
  [0, 1, 2, 3].slice(0, 4 - big).map((small) => /** @type {Tub} */ ([big, small])),
);

/**
 * All that the pad depends on.
 * @param {Scribe} scribe
 */
export function padState(scribe) {
  const { game, step, draft, record, offer, overview, writes } = scribe;
  const always = [game, step, record.names, record.dice, symbols];
  if (step === "over") return [always, overview.isDeclared && [writes.length > 0, record.head]];
  return [always, draft.line.kind, step === "holes" && [offer.verbs, offer.active]];
}

/**
 * @param {Scribe} scribe
 * @param {Controls} controls
 * @returns {Child[]}
 */
export function drawPad(scribe, controls) {
  const { step } = scribe;
  if (step === "white" || step === "blue") return [faceKeys(scribe, step, controls)];
  if (step === "catch") return [catchKeys(scribe, controls)];
  if (step === "holes") return [verbKeys(scribe, controls)];
  return step === "over" ? afterTheEnd(scribe, controls) : [];
}

/**
 * @param {Scribe} scribe
 * @param {"white" | "blue"} die
 * @param {Controls} controls
 */
function faceKeys(scribe, die, { act, open }) {
  const { dice } = scribe.record;
  const press = (/** @type {FaceView} */ face) => {
    if (dice.seen && !isAmong(face, dice[die])) open({ name: "face", die, face });
    else act(() => scribe.tapDie(die, face));
  };
  return dieKeys(die, DOTS, press, (face) => face.dots !== null && isAmong(face, dice[die]));
}

/**
 * @param {Scribe} scribe
 * @param {Controls} controls
 */
function catchKeys(scribe, { act, open }) {
  const keys = CATCHES.map((tub) => {
    const attributes = { "data-catch": tub.join(), "aria-label": tubLabel(tub) };
    const content = tub.some(Boolean) ? fishes(tub) : "0";
    return button(content, () => act(() => scribe.tapCatch(tub)), attributes);
  });
  return make(
    "div",
    { id: "catches", class: "keys", role: "group", "aria-label": _("Catch") },
    ...keys,
    button(_("unseen"), () => act(() => scribe.tapCatch("unseen")), { class: "word" }),
    button(_("Other"), () => open({ name: "catch" }), { class: "word" }),
  );
}

/**
 * @param {Scribe} scribe
 * @param {Controls} controls
 */
function verbKeys(scribe, { act, open }) {
  const { verbs, active } = scribe.offer;
  const { kind } = scribe.draft.line;
  const keys = verbs.map((verb) => {
    const [seat, choose] = [seatOfFigure(verb), () => act(() => scribe.tapVerb(verb))];
    if (kind !== "sighting") return verbButton(verb, active.includes(verb), choose);
    const attributes = {
      "data-verb": verb,
      "aria-pressed": String(active.includes(verb)),
      "aria-label": seat !== null && scribe.record.names[seat],
    };
    return button(seat === null ? ICE[verb] : icon(verb), choose, attributes);
  });
  const tubs = kind === "sighting" && button(_("Tubs"), () => open({ name: "tubs" }));
  const isPlain = verbs.length === 1 && verbs[0] !== "fish";
  return make("div", { id: "verbs", class: kind }, ...(isPlain ? [] : keys), tubs);
}

/**
 * @param {Scribe} scribe
 * @param {Controls} controls
 * @returns {Child[]}
 */
function afterTheEnd({ overview, record, writes }, { open }) {
  if (!overview.isDeclared) {
    return [button(_("Count the tubs"), () => open({ name: "result" }), { class: "main wide" })];
  }
  if (writes.length) return [];
  if (record.disputed.length) {
    const who = record.disputed.flatMap((seat) => [" ", ...player(record.names, seat)]);
    return [
      make("p", { class: "warning" }, _("Leave the fish in the tubs. The count differs:"), ...who),
      button(_("Compare"), () => open({ name: "dispute" }), { class: "main wide" }),
    ];
  }
  const head = record.head.slice(0, 16).replace(/(.{4})(?=.)/g, "$1 ");
  return [
    make("p", {}, _("Copy the points and this head onto the result slip.")),
    make("p", { id: "head" }, _("Head: {head}", { head })),
  ];
}
