// Hiding the players' names, and the texts in which one may be left. A class may be looking on.

import { paragraphs } from "../../shared/fields.js";
import { showDone } from "../../shared/page.js";
import { tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";

/** @import {Study} from "../study.js" */

/**
 * @param {Study} study
 * @param {boolean} hides
 */
export async function hideNames(study, hides) {
  await study.change("hidings", { hides_names: hides });
  if (hides)
    showDone(
      _("The players now go by their colours. Nicknames stay, so read your notes and answers."),
    );
  showDoubtfulNames(study);
}

/** @param {Study} study */
export function showDoubtfulNames(study) {
  if (study.view.doubts.length) tell(_("Please check these texts"), ...doubtfulNames(study));
}

/** @param {Study} study */
export function doubtfulNames({ view }) {
  if (!view.doubts.length) return [];
  const why = _("In these texts a name may be left, or three dots stand for one:");
  return paragraphs([why, ...view.doubts.map((text) => `\u201c${text}\u201d`)]);
}
