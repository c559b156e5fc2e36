// Hiding the players' names, and the texts in which one may be left.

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
  return paragraphs(view.doubts.map((it) => it.message));
}
