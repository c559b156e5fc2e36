// Typing up a paper sheet, with each error shown at its line.

import { button } from "../shared/controls.js";
import { byId, make } from "../shared/dom.js";
import { card, hint, link, row } from "../shared/fields.js";
import { inBase64 } from "../shared/files.js";
import { addressOfPage, backend, store } from "../shared/page.js";
import { _ } from "../shared/words.js";
import { showDoubts } from "./opening.js";
import { placed } from "./panels/verdict.js";

/** @import {App} from "./main.js" */
/** @import {OpenedFileView, ReasonView} from "../shared/python.js" */

const FEWEST_ROWS = 12;
const EXAMPLE = [
  [_("players: Ada, Ben"), _("In the order of play.")],
  [_("start: c3 g7"), _("Where their figures begin.")],
  [_("hack 2+1 b2 c2 d2"), _("A turn: the picture, the dots of both dice, and the holes.")],
  [_("move 3+drop e4 melt a9"), _("With a drop, say which floe melts.")],
  [_("fish 3+1 b2=1b c2=0 d2=2s"), _("One big fish, none, and two small ones.")],
  [_("hack 1+crystal e5 freeze b2 # A note"), _("A note follows a #.")],
];

/**
 * @param {App} app
 * @param {string} draft The key under which the store keeps what is typed.
 * @param {ReasonView[]} errors
 */
export function showSheet(app, draft, errors) {
  const attributes = {
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": _("The sheet"),
  };
  const text = /** @type {HTMLTextAreaElement} */ (make("textarea", attributes));
  const numbers = make("ol", { "aria-hidden": "true" });
  const list = make("ul", { id: "errors", class: "stack", "aria-live": "assertive" });
  /** A line is marked for as long as it says what was refused. @type {Map<number, string>} */
  let refused = new Map();
  text.value = store.get(draft) ?? "";
  text.placeholder = EXAMPLE.map(([line]) => line).join("\n");

  function drawNumbers() {
    const lines = text.value.split("\n");
    text.rows = Math.max(FEWEST_ROWS, lines.length + 1);
    numbers.replaceChildren(
      ...lines.map((line, at) =>
        make("li", { class: refused.get(at + 1) === line && "bad" }, at + 1),
      ),
    );
  }

  /** @param {ReasonView[]} found */
  function showErrors(found) {
    const lines = text.value.split("\n");
    refused = new Map(found.flatMap(({ line }) => (line ? [[line, lines[line - 1]]] : [])));
    list.replaceChildren(
      ...found.map((it) =>
        make(
          "li",
          {},
          button(placed(it), () => goTo(it.line ?? 1)),
        ),
      ),
    );
    drawNumbers();
    if (found.length) goTo(found[0].line ?? 1);
  }

  /** @param {number} line */
  function goTo(line) {
    const end = text.value.split("\n").slice(0, line).join("\n").length;
    text.focus({ preventScroll: true });
    text.setSelectionRange(end, end);
    numbers.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  async function open() {
    const content = await inBase64(new Blob([text.value]));
    /** @type {OpenedFileView} */
    const opened = await backend.post("study/openings", { name: "sheet.txt", content });
    if (!opened.study) return showErrors([...opened.notices, ...(opened.verdict?.findings ?? [])]);
    app.begin(opened.study, null);
    showDoubts(opened, true);
  }

  text.addEventListener("input", () => {
    store.set(draft, text.value || null);
    drawNumbers();
  });
  const example = EXAMPLE.flatMap(([line, meaning]) => [make("code", {}, line), hint(meaning)]);
  byId("sheet").replaceChildren(
    make("h1", {}, _("Type up a sheet")),
    make("div", { id: "typing" }, numbers, text),
    make(
      "div",
      { id: "checking", class: "stack" },
      row(
        button(_("Check and open"), () => app.run(open), { class: "main" }),
        link(_("Start page"), addressOfPage("study"), { class: "button" }),
      ),
      list,
      card(
        _("One line for each turn"),
        ...example,
        hint(_('For the game with one die, add the line "rules: beginner" after the players.')),
      ),
    ),
  );
  showErrors(errors);
  if (!errors.length) text.focus();
}
