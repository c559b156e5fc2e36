// The warning about age groups, which stands wherever it can still prevent a false winner.

import { drawInto, make } from "../../shared/dom.js";
import { _ } from "../../shared/words.js";
import { doubtsAboutGroups } from "../entrants.js";

/** @import {Controls} from "../view.js" */

/** @param {Controls} controls */
export function groupWarning({ desk }) {
  const element = make("p", { class: "warning" });
  const draw = () => {
    const doubts = desk.day?.tournament ? doubtsAboutGroups(desk.day.tournament) : [];
    const advice = _(
      "Each group has its own winners. To change a group, click the name in the roster.",
    );
    drawInto(element, doubts, () => [doubts.length > 0 && [...doubts, advice].join(" ")]);
  };
  return { element, draw };
}
