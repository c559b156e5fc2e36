// Opening files, and showing what came of one that gave no lesson.

import { Unreachable } from "../shared/backend.js";
import { button } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { hint, paragraphs, row } from "../shared/fields.js";
import { inBase64 } from "../shared/files.js";
import { backend, showDone } from "../shared/page.js";
import { closePanel, tell } from "../shared/panel.js";
import { placed } from "../shared/reasons.js";
import { _ } from "../shared/words.js";
import { verdictOf } from "./panels/verdict.js";

/** @import {App} from "./main.js" */
/** @import {FileView, OpenedFileView} from "../shared/python.js" */

const LARGEST_FILE = 16;

/**
 * A game or a lesson comes before its forks, which then become its branches.
 * @param {App} app
 * @param {File[]} files
 */
export async function openFiles(app, files) {
  const large = files.find((it) => it.size > LARGEST_FILE * 2 ** 20);
  if (large) {
    const values = { name: large.name, most: LARGEST_FILE };
    throw new Unreachable(_('"{name}" is larger than the limit of {most} MiB.', values));
  }
  const ranked = await Promise.all(
    files.map(async (file) => ({ file, forks: await forksIn(file) })),
  );
  for (const { file } of ranked.sort((one, other) => one.forks - other.forks)) {
    if (!(await openFile(app, { name: file.name, content: await inBase64(file) }))) return;
  }
}

/**
 * How often a record was forked; any other file counts as 0. Only the order rests on this.
 * @param {File} file
 */
async function forksIn(file) {
  const text = await file.text();
  return text.trimStart().startsWith("{") ? text.split('"game_forked"').length - 1 : 0;
}

/**
 * Returns false if the file gave no lesson.
 * @param {App} app
 * @param {FileView} file
 * @param {number} [choice] Which of an archive's games.
 */
export async function openFile(app, file, choice) {
  const { study } = app;
  const body = { ...file, choice };
  /** @type {OpenedFileView} */
  const opened = await (study ? study.ask("openings", body) : backend.post("study/openings", body));
  if (opened.study && opened.joined && study) {
    study.take(opened.study);
    study.stepper.enter(opened.study.due.length - 1);
    showDone(_('"{name}" is now a branch of this lesson.', { name: file.name }));
  } else if (opened.study) {
    app.begin(opened.study, "file");
    showDoubts(opened);
  } else if (opened.sheet !== null) app.mendSheet(opened.sheet, opened.notices);
  else showAudit(app, file, opened);
  return Boolean(opened.study);
}

/**
 * @param {OpenedFileView} opened
 * @param {boolean} [wasTyped] Whether Back leads to the sheet's text.
 */
export function showDoubts({ notices }, wasTyped = false) {
  if (!notices.length) return;
  tell(
    _("Please check this on the sheet"),
    ...paragraphs(notices.map(placed)),
    wasTyped && row(button(_("Back to the sheet"), () => history.back())),
  );
}

/**
 * @param {App} app
 * @param {FileView} file
 * @param {OpenedFileView} opened
 */
function showAudit(app, file, { verdict, tables, notices }) {
  const check = async (/** @type {string} */ head) =>
    (await backend.post("study/openings", { ...file, head })).verdict;
  const games = tables.map(({ round, table, players }, choice) =>
    button(_("Round {round}, table {table}: {players}", { round, table, players }), () => {
      closePanel();
      app.act(() => openFile(app, file, choice));
    }),
  );
  const isShut = !verdict?.ok && !games.length;
  tell(
    file.name,
    ...paragraphs(notices.map(placed)),
    isShut && hint(_("A record that is damaged, or breaks the rules, is not shown.")),
    games.length > 0 && make("h3", {}, _("Choose a game")),
    games.length > 0 && make("div", { id: "tables", class: "stack" }, ...games),
    ...(verdict ? verdictOf(verdict, check) : []),
  );
}
