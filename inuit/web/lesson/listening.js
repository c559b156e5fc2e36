// The ways to step through a lesson: buttons, the slider, keys, a clicker, swipes and autoplay.

import { byId, setAttribute } from "../shared/dom.js";

/** @import {StepperView} from "./view.js" */

const AUTOPLAY_PAUSE = 2600;
const SWIPE = 50;
/** @type {Record<string, number>} */
const DIRECTIONS = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};

/** @param {StepperView} view */
export function listen(view) {
  const { stepper, act } = view;
  const { signal } = view.closing;
  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  const presses = {
    next: () => stepper.step(1),
    back: () => stepper.step(-1),
    tools: () => view.toggleTools(),
    quiz: () => Object.assign(stepper, { isQuiz: !stepper.isQuiz }),
    "by-action": () => Object.assign(stepper, { isByAction: !stepper.isByAction }),
  };
  for (const [id, press] of Object.entries(presses)) byId(id).onclick = () => act(press);
  slider.oninput = () => act(() => stepper.jump(Number(slider.value)));
  addEventListener("keydown", (event) => onKey(view, event), { signal });
  listenForSwipes(view);
  offerAutoplay(view);
}

/**
 * @param {StepperView} view
 * @param {KeyboardEvent} event
 */
function onKey({ stepper, act, isHeld }, event) {
  const { key, target } = event;
  const isTyping =
    target instanceof Element && target.closest("input:not(#slider), textarea, select, #panel");
  if (isHeld || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  const direction = key === " " && target === document.body ? 1 : DIRECTIONS[key];
  if (direction) act(() => stepper.step(direction));
  else if (key === "Home") act(() => stepper.go(0));
  else if (key === "End") act(() => stepper.open(stepper.last.entry));
  else return;
  event.preventDefault();
}

/** @param {StepperView} view */
function listenForSwipes(view) {
  const { picture } = view.board;
  let touchedAt = 0;
  picture.addEventListener("pointerdown", (event) => {
    touchedAt = event.clientX;
  });
  picture.addEventListener("pointerup", (event) => {
    const moved = event.clientX - touchedAt;
    const isSwipe = event.pointerType === "touch" && Math.abs(moved) > SWIPE;
    if (isSwipe && !view.isLent) view.act(() => view.stepper.step(-Math.sign(moved)));
  });
}

/**
 * Autoplay stops at a question, and at the end.
 * @param {StepperView} view
 */
function offerAutoplay(view) {
  const [toggle, { stepper }] = [byId("auto"), view];
  let timer = 0;
  const switchTo = (/** @type {boolean} */ isOn) => {
    clearInterval(timer);
    timer = isOn ? window.setInterval(advance, AUTOPLAY_PAUSE) : 0;
    setAttribute(toggle, "aria-pressed", String(isOn));
  };
  function advance() {
    if (!view.isLent) view.act(() => stepper.step(1));
    if (view.isLent || stepper.isAtEnd || stepper.isAsking) switchTo(false);
  }
  toggle.onclick = () => switchTo(!timer);
  view.closing.signal.addEventListener("abort", () => switchTo(false));
}
