// Typing up a paper sheet, to open it as a lesson.

import { button } from "../shared/controls.js";
import { byId, make } from "../shared/dom.js";
import { hint, link } from "../shared/fields.js";
import { inBase64 } from "../shared/files.js";
import { addressOfPage, backend, notify, store } from "../shared/page.js";
import { Typing } from "../shared/typing.js";
import { _ } from "../shared/words.js";
import { showDoubts } from "./opening.js";

/** @import {App} from "./main.js" */
/** @import {OpenedFileView} from "../shared/python.js" */

/**
 * @param {App} app
 * @param {string} draft The key under which the store keeps what is typed.
 */
export function showSheet(app, draft) {
  const typing = new Typing(
    store.get(draft) ?? app.lessons.tab.get(draft) ?? "",
    (text) => {
      store.set(draft, text || null);
      app.lessons.tab.remove(draft);
    },
    (body) => backend.post("study/sheets", body),
  );

  async function open() {
    const content = await inBase64(new Blob([typing.sheet]));
    /** @type {OpenedFileView} */
    const opened = await backend.post("study/openings", { name: "sheet.txt", content });
    if (opened.study) {
      app.lessons.tab.set(draft, typing.sheet); // From now on the lesson is the unsaved work.
      store.remove(draft);
      app.begin(opened.study, null);
      return showDoubts(opened, true);
    }
    const [problem] = await typing.check();
    if (!problem) notify(opened.notices[0]?.message);
    typing.goTo(problem?.line);
  }

  byId("sheet").replaceChildren(
    make("h1", {}, _("Type up a sheet")),
    typing.layOut(
      [
        button(_("Check and open"), () => app.run(open), { class: "main" }),
        link(_("Start page"), addressOfPage("study"), { class: "button" }),
      ],
      hint(_('For the game with one die, add the line "rules: beginner" after the players.')),
    ),
  );
  return typing;
}
