// Draws the editor: its steps, what to do in the one that is shown, and that step itself.

import { button } from "../shared/controls.js";
import { byId, drawInto, make } from "../shared/dom.js";
import { link } from "../shared/fields.js";
import { isFromStudy } from "../shared/page.js";
import { _ } from "../shared/words.js";
import { cornersStep } from "./steps/corners.js";
import { diceStep } from "./steps/dice.js";
import { floesStep } from "./steps/floes.js";
import { holesStep } from "./steps/holes.js";
import { keepStep } from "./steps/keep.js";
import { namesStep } from "./steps/names.js";
import { neighboursStep } from "./steps/neighbours.js";
import { startStep } from "./steps/start.js";

/** @import {Child} from "../shared/dom.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Album} from "./photo/album.js" */

/**
 * How a step changes the state.
 * @typedef {object} Controls
 * @property {Editor} editor
 * @property {Album} album
 * @property {(change: () => unknown) => void} act Makes a change, ends any drag, draws, and asks Python.
 * @property {(change: () => unknown) => void} preview Makes a change within a drag, and draws.
 * @property {() => void} cancel Ends a drag without its change.
 * @property {(action: () => Promise<string | void>) => Promise<void>} run Does something that takes time, or says why not.
 * @property {(message?: string | void) => void} done Says what was done, and draws what came of it.
 * @property {(step: string) => void} go
 * @property {(step: string) => string} addressOf
 * @property {(step: string) => string} atHome The address of one of the desk's steps, or of the study page.
 */

/** `draw` keeps the elements up to date. @typedef {{content: Child[], draw: () => void}} Shown */
/** Makes a step's elements once. @typedef {(controls: Controls) => Shown} Step */

/** Each step with its title and what to do in it. @type {Record<string, [Step, string, string]>} */
const STEPS = {
  start: [
    startStep,
    _("Start"),
    _(
      "The board and the dice that inuit comes with are guesses. Enter those of your own box here, once.",
    ),
  ],
  corners: [
    cornersStep,
    _("Corners"),
    _("Each ring should sit on a corner of the sheet. If one does not, drag it there."),
  ],
  holes: [
    holesStep,
    _("Holes"),
    _(
      "Compare with your board. Tap where a hole is missing, drag one that is off, and tap one to remove it.",
    ),
  ],
  floes: [
    floesStep,
    _("Floes"),
    _("Tap the holes of one floe, or stroke over them. Then choose Next floe."),
  ],
  neighbours: [
    neighboursStep,
    _("Neighbours"),
    _("A line joins neighbours. Tap a line to take it away, or two holes to join them."),
  ],
  names: [
    namesStep,
    _("Names"),
    _("The table reads these names out. They can stay as they are; tap a hole to give it another."),
  ],
  dice: [
    diceStep,
    _("Dice"),
    _("Take both dice in your hand, and enter their faces in any order."),
  ],
  keep: [
    keepStep,
    _("Keep and print"),
    _("Give the box a name, keep it, and print its ice paper."),
  ],
};

/** @type {Shown | null} */
let shown = null;

/**
 * The steps that can be taken now.
 * @param {Controls} controls
 */
export function openSteps({ editor, album }) {
  const { box, frame } = editor.draft;
  if (!box.paper && !box.holes.length) return ["start"];
  return Object.keys(STEPS).filter(
    (it) => it !== "corners" || album.photos.has(frame?.photo ?? ""),
  );
}

/**
 * @param {Controls} controls
 * @param {string} step
 */
export function drawEditor(controls, step) {
  const steps = openSteps(controls);
  const next = step !== "start" && steps[steps.indexOf(step) + 1];
  drawHistory(controls);
  drawSteps(controls, steps, step);
  byId("next").hidden = false;
  drawInto(byId("next"), [step, next], () => [
    make("p", {}, STEPS[step][2]),
    next &&
      link(_("Next: {step}", { step: STEPS[next][1] }), controls.addressOf(next), {
        class: "button main",
      }),
  ]);
  drawInto(byId("step"), step, () => {
    shown = STEPS[step][0](controls);
    return shown.content;
  });
  shown?.draw();
}

/** @param {Controls} controls */
function drawHistory({ editor: { history }, act }) {
  const { past, future } = history.steps;
  drawInto(byId("history"), [!past.length, !future.length], () => [
    button(_("Undo"), () => act(() => history.undo()), {
      id: "undo",
      disabled: !past.length,
      "data-repeats": "",
    }),
    button(_("Redo"), () => act(() => history.redo()), {
      id: "redo",
      disabled: !future.length,
      "data-repeats": "",
    }),
  ]);
}

/**
 * @param {Controls} controls
 * @param {string[]} steps
 * @param {string} shownStep
 */
function drawSteps({ addressOf, atHome }, steps, shownStep) {
  const item = (/** @type {string} */ step) =>
    make(
      "li",
      {},
      link(STEPS[step][1], addressOf(step), { "aria-current": step === shownStep && "page" }),
    );
  drawInto(byId("steps"), [steps, shownStep], () => [
    make("ol", {}, ...steps.map(item)),
    make(
      "ul",
      {},
      make(
        "li",
        {},
        link(isFromStudy ? _("Back to the start") : _("Back to the desk"), atHome("")),
      ),
    ),
  ]);
}
