// The menu of what is done less often with a lesson.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { field } from "../../shared/fields.js";
import { showDone } from "../../shared/page.js";
import { askFirst, closePanel, tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { areChancesShown, toggleChances } from "../chances-view.js";
import { hideNames } from "./names.js";
import { askToRemove } from "./removing.js";
import { savePicture, saveRecord } from "./saving.js";
import { askForTasks } from "./worksheet.js";

/** @import {Study} from "../study.js" */
/** @import {Controls} from "../trays/tray.js" */

/**
 * @param {Controls} controls
 * @param {() => void} chooseFiles
 */
export function showMenu(controls, chooseFiles) {
  const { study, act } = controls;
  const [{ line }, { hides_names }] = [study.stepper, study.view];
  const item = (/** @type {string} */ label, /** @type {() => unknown} */ press) =>
    button(label, () => {
      closePanel();
      act(press);
    });
  tell(
    _("More"),
    make(
      "div",
      { class: "menu" },
      item(_("Print a worksheet"), () => askForTasks(controls)),
      item(_("Save a picture"), () => savePicture(study)),
      !study.reviewing && item(_("Review: luck or choice?"), () => review(study)),
      item(areChancesShown() ? _("Hide the chances") : _("Show the chances"), toggleChances),
      !hides_names && item(_("Hide the names"), () => hideNames(study, true)),
      study.isDisguised && item(_("Show the names"), () => hideNames(study, false)),
      item(line ? _("Name the branch") : _("Name the lesson"), () => askForTitle(controls)),
      item(line ? _("Save the branch's record") : _("Save the game's record"), () =>
        saveRecord(study),
      ),
      item(_("Open a file"), chooseFiles),
      line > 0 && item(_("Remove the branch"), () => removeBranch(controls)),
    ),
  );
}

/** @param {Controls} controls */
export function askForTitle({ study, act }) {
  const { line, lesson } = study.stepper;
  const value = line ? lesson.lines[line].label : lesson.title;
  askFirst(() => act(() => {}), {
    title: line ? _("Name the branch") : _("Name the lesson"),
    content: [field(_("Name"), "title", { value, required: true })],
    confirm: _("OK"),
    send: ({ title }) => study.change("titles", { line, title }),
  });
  /** @type {HTMLInputElement | null} */ (document.querySelector("#panel input"))?.select();
}

/** @param {Study} study */
async function review(study) {
  if (!(await study.review())) return;
  const { frames } = study.stepper;
  const key = frames.filter((it) => it.remarks?.some(([kind]) => kind === "key"));
  const found = key.length
    ? _("The review is done. A star marks each turn that mattered.")
    : _("The review is done. No turn stands out.");
  showDone(`${found} ${_("Luck and skill are shown after the last turn.")}`);
}

/** @param {Controls} controls */
function removeBranch({ study, act }) {
  const { line, lesson, children } = study.stepper;
  const loss = children.length > 0 && _("The branches that part from it go too.");
  askToRemove(
    () => act(() => {}),
    lesson.lines[line].label,
    () => study.removeBranch(line),
    loss,
  );
}
