// Saving a lesson, one of its records or a picture to a file.

import { make } from "../../shared/dom.js";
import { fileNameFrom, saveAs } from "../../shared/files.js";
import { showDone } from "../../shared/page.js";
import { tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { showDoubtfulNames } from "./names.js";

/** @import {Study} from "../study.js" */

const LONGER_SIDE = 1500;

/** @param {Study} study */
export async function saveLesson(study) {
  const page = await study.toFile();
  download(page, `${fileNameOf(study, study.view.shown.title)}.html`, "text/html");
  if (study.mayHaveGainedNames) {
    const said = _("This lesson was saved without names, and cannot hide any that you type.");
    tell(_("Please check what you added"), make("p", {}, said));
  } else showDoubtfulNames(study);
}

/** @param {Study} study */
export async function saveRecord(study) {
  const { line, lesson } = study.stepper;
  const { text } = await study.ask("records", { line });
  const title = line ? `${lesson.title} ${lesson.lines[line].label}` : lesson.title;
  download(text, `${fileNameOf(study, title)}.jsonl`);
  if (study.view.hides_names) {
    const said = _("A record without names has no notes or questions. A saved lesson keeps them.");
    tell(_("Saved without names"), make("p", {}, said));
  }
}

/**
 * Python draws it, as for a command. The browser turns that drawing into pixels.
 * @param {Study} study
 */
export async function savePicture(study) {
  const { title } = study.view.shown;
  const place = _("Turn {turn}", { turn: study.stepper.frame.turn });
  const { svg } = await study.ask("pictures", study.moment);
  const drawing = new Image();
  drawing.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await drawing.decode();
  const canvas = document.createElement("canvas");
  const scale = LONGER_SIDE / Math.max(drawing.width, drawing.height);
  [canvas.width, canvas.height] = [drawing.width * scale, drawing.height * scale];
  canvas.getContext("2d")?.drawImage(drawing, 0, 0, canvas.width, canvas.height);
  const picture = await new Promise((resolve) => canvas.toBlob(resolve));
  showDone(saveAs(picture, `${fileNameOf(study, `${title} ${place}`)}.png`));
}

/**
 * @param {string} text
 * @param {string} name
 * @param {string} type
 */
export function download(text, name, type = "application/jsonl") {
  showDone(saveAs(new Blob([text], { type }), name));
}

/**
 * The copy to hand out must not be mistaken for the one with names.
 * @param {Study} study
 * @param {string} title
 */
function fileNameOf({ view }, title) {
  return [title, ...(view.hides_names ? [_("without names")] : [])].map(fileNameFrom).join("-");
}
