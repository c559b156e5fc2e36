// The line under the tubs that shows the chances, and the switch that this browser remembers.

import { byId, drawInto, make, setAttribute } from "../shared/dom.js";
import { store } from "../shared/page.js";
import { icon } from "../shared/pictures.js";
import { _ } from "../shared/words.js";

/** @import {LiveChances} from "./chances.js" */

const HIDDEN = "chances:hidden";
const ASK_AGAIN_AFTER = 2000;

let retry = 0;

export function areChancesShown() {
  return !store.get(HIDDEN);
}

export function toggleChances() {
  store.set(HIDDEN, areChancesShown());
}

/**
 * Draws what is known, and again when Python has answered for the frame on the screen.
 * @param {LiveChances} chances
 * @param {() => boolean} isStillOpen
 */
export function drawChances(chances, isStillOpen) {
  const [line, { study, estimates, isCurrent }] = [byId("live-chances"), chances];
  byId("table").classList.toggle("without-chances", !areChancesShown());
  line.hidden = !areChancesShown() || study.tool?.kind === "arrange";
  if (line.hidden) return;
  const { names } = study.stepper.lesson;
  setAttribute(line, "aria-busy", String(!isCurrent));
  drawInto(line, [estimates, names, !estimates.length && isCurrent], () => [
    make("span", {}, _("Chance of winning")),
    ...(estimates.length ? [] : [make("span", {}, isCurrent ? _("not known") : "…")]),
    ...estimates.map(({ value, error }, seat) =>
      make(
        "span",
        {},
        icon(`figure-${seat}`),
        make("bdi", { class: "unseen" }, names[seat]),
        make("b", {}, `${Math.round(100 * value)}%`),
        error > 0 && ` ±${Math.ceil(100 * error)}`,
      ),
    ),
  ]);
  const drawAgain = () => isStillOpen() && drawChances(chances, isStillOpen);
  clearTimeout(retry);
  if (!isCurrent && !chances.isAsking) chances.update().then(drawAgain);
  else if (chances.isCutOff) {
    retry = window.setTimeout(() => {
      chances.answered = "";
      drawAgain();
    }, ASK_AGAIN_AFTER);
  }
}
