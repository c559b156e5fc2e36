// What is done less often with a lesson: saving a record, worksheets, review, names and branches.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { field, hint, paragraphs, tick } from "../../shared/fields.js";
import { fileNameFrom, saveAs } from "../../shared/files.js";
import { notify, showDone } from "../../shared/page.js";
import { askFirst, closePanel, tell } from "../../shared/panel.js";
import { inNewTab } from "../../shared/tabs.js";
import { _ } from "../../shared/words.js";

/** @import {OwnedFrame} from "../../lesson/stepper.js" */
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
      !study.reviewing && item(_("Review: luck or choice?"), () => review(study)),
      !hides_names && item(_("Hide the names"), () => hide(study, true)),
      study.isDisguised && item(_("Show the names"), () => hide(study, false)),
      item(line ? _("Name the branch") : _("Name the lesson"), () => askForTitle(controls)),
      item(line ? _("Save the branch's record") : _("Save the game's record"), () =>
        saveRecord(study),
      ),
      item(_("Open a file"), chooseFiles),
      line > 0 && item(_("Remove the branch"), () => askToRemove(controls)),
    ),
  );
}

/** @param {Study} study */
export async function saveLesson(study) {
  const page = await study.toFile();
  download(page, `${fileNameOf(study, study.view.shown.title)}.html`, "text/html");
  if (study.mayHaveGainedNames) {
    const said = _("This lesson was saved without names, and cannot hide any that you type.");
    tell(_("Please check what you added"), make("p", {}, said));
  } else showDoubtfulNames(study);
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

/**
 * @param {string} text
 * @param {string} name
 * @param {string} type
 */
export function download(text, name, type = "application/jsonl") {
  saveAs(new Blob([text], { type }), name);
  showDone(_('"{name}" is among your downloads.', { name }));
}

/** @param {Study} study */
async function saveRecord(study) {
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
 * The copy to hand out must not be mistaken for the one with names.
 * @param {Study} study
 * @param {string} title
 */
function fileNameOf({ view }, title) {
  return [title, ...(view.hides_names ? [_("without names")] : [])].map(fileNameFrom).join("-");
}

/** @param {Study} study */
async function review(study) {
  if (!(await study.review())) return;
  const { frames } = study.stepper;
  const key = frames.filter((it) => it.remarks?.some(([kind]) => kind === "key"));
  showDone(
    _("The review is done. Turns that mattered, marked with a star: {n}", { n: key.length }),
  );
}

/**
 * @param {Study} study
 * @param {boolean} hides
 */
async function hide(study, hides) {
  await study.change("hidings", { hides_names: hides });
  if (hides)
    showDone(
      _("The players now go by their colours. Nicknames stay, so read your notes and answers."),
    );
  showDoubtfulNames(study);
}

/** @param {Study} study */
function showDoubtfulNames(study) {
  if (study.view.doubts.length) tell(_("Please check these texts"), ...doubtfulNames(study));
}

/** @param {Study} study */
function doubtfulNames({ view }) {
  return paragraphs(view.doubts.map((it) => it.message));
}

/** @param {Controls} controls */
function askToRemove({ study, act }) {
  const { line, lesson, children } = study.stepper;
  askFirst(() => act(() => {}), {
    title: _('Remove "{name}"?', { name: lesson.lines[line].label }),
    content: [children.length > 0 && make("p", {}, _("The branches that part from it go too."))],
    confirm: _("Remove"),
    send: () => study.removeBranch(line),
  });
}

/** @param {Controls} controls */
function askForTasks({ study, act }) {
  const { frames, frame, lesson } = study.stepper;
  const isHere = (/** @type {OwnedFrame} */ { line, entry }) =>
    frames.some((it) => it.line === line && it.entry === entry);
  const here = frames.filter((it) => it.kind === "roll" || it.question);
  const elsewhere = lesson.lines
    .flatMap((it, line) => it.frames.map((own) => ({ ...own, line })))
    .filter((it) => it.question && !isHere(it));
  const moments = [...here, ...elsewhere];
  if (!moments.length) return notify(_("There is no roll or question to ask about here."));
  const hasOwn = moments.some((it) => it.question);
  const first = here.find((it) => it.entry >= frame.entry);
  const ticks = moments.map((it, name) => {
    const turn = it.turn ? _("Turn {turn}", { turn: it.turn }) : _("Start");
    const place = here.includes(it) ? turn : `${lesson.lines[it.line].label}, ${turn}`;
    const checked = hasOwn ? Boolean(it.question) : it === first;
    return make("li", {}, tick(`${place}: ${it.question?.text ?? it.say}`, { name, checked }));
  });
  askFirst(() => act(() => {}), {
    title: _("Print a worksheet"),
    content: [
      hint(_("Each turn that you tick becomes a task. The answers come on a page of their own.")),
      ...doubtfulNames(study),
      make("ul", { id: "tasks" }, ...ticks),
    ],
    confirm: _("Open it for printing"),
    send: (fields) =>
      inNewTab(lesson.title, async () => {
        const chosen = moments.filter((_moment, name) => name in fields);
        const tasks = chosen.map(({ line, entry, kind }) => ({
          line,
          entry,
          at_roll: kind === "roll",
        }));
        const page = await study.ask("worksheets", { tasks });
        return URL.createObjectURL(new Blob([page], { type: "text/html" }));
      }),
  });
}
