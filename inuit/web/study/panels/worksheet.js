// Choosing the tasks of a worksheet, which then opens in a tab of its own.

import { make } from "../../shared/dom.js";
import { hint, tick } from "../../shared/fields.js";
import { notify } from "../../shared/page.js";
import { askFirst } from "../../shared/panel.js";
import { pageInNewTab } from "../../shared/tabs.js";
import { _ } from "../../shared/words.js";
import { doubtfulNames } from "./names.js";

/** @import {OwnedFrame} from "../../lesson/stepper.js" */
/** @import {Controls} from "../trays/tray.js" */

/** @param {Controls} controls */
export function askForTasks({ study, act }) {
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
      pageInNewTab(lesson.title, () => {
        const chosen = moments.filter((_moment, name) => name in fields);
        const tasks = chosen.map(({ line, entry, kind }) => ({
          line,
          entry,
          at_roll: kind === "roll",
        }));
        return study.ask("worksheets", { tasks });
      }),
  });
}
