// Typing up a table's score sheet, and handing it in.

import { untilAnswered, whyNot } from "../../shared/backend.js";
import { button } from "../../shared/controls.js";
import { drawInto, make } from "../../shared/dom.js";
import { hint, link } from "../../shared/fields.js";
import { Typing } from "../../shared/typing.js";
import { _ } from "../../shared/words.js";
import { roundIn, tableIn } from "../day.js";
import { ask } from "../panels/panel.js";

/** @import {SheetOutcomeView, TableSheetView} from "../../shared/python.js" */
/** @import {Store} from "../../shared/store.js" */
/** @import {Day} from "../day.js" */
/** @import {StepView} from "../view.js" */

const DRAFTS = "desk:sheet:";

/** @type {StepView} */
export function sheetView(controls) {
  const { backend, store, step } = controls.desk;
  const day = /** @type {Day} */ (controls.desk.day);
  const [round, table] = [roundIn(step), tableIn(step)];
  const [path, key] = [
    `${day.path}/rounds/${round}/tables/${table}/sheet`,
    `${DRAFTS}${day.id}:${step}`,
  ];
  const [title, place] = [make("h2"), make("div")];
  const back = { step: `round-${round}` };

  /** @param {TableSheetView} begun With the head of the game that the typing began from. */
  function begin({ text, head }) {
    const typing = new Typing(
      text,
      (typed) => store.set(key, { text: typed, head }),
      (body) => backend.post(`${path}/checks`, body),
    );
    const send = async (/** @type {string | null} */ seen) => {
      const { sheet } = typing;
      /** @type {SheetOutcomeView} */
      const made = await backend.post(path, { sheet, seen, by: controls.desk.by || null });
      if (store.get(key)?.text === sheet) store.remove(key);
      if (typing.sheet === sheet && place.isConnected) controls.go(back);
      return made.outcome === "counted"
        ? _("The sheet of table {table} counts.", { table })
        : _("The sheet of table {table} is saved, and disagrees with its slip.", { table });
    };
    const handIn = async () => {
      const [problem] = (await typing.check()).filter((it) => it.code !== "slip-differs");
      const now = day.round(round)?.tables[table - 1]?.game?.head ?? null;
      if (problem) return typing.goTo(problem.line);
      if (now === head) return send(head);
      const content = [hint(_("This table's game has changed since you began to type."))];
      const confirm = _("Replace it with this sheet");
      return ask(controls, { title: _("Hand in"), content, confirm, send: () => send(now) });
    };
    const actions = [
      button(_("Hand in"), () => controls.run(handIn), { class: "main" }),
      link(_("Back to the round"), controls.addressOf(back), { class: "button" }),
      button(_("Start again"), startAgain),
    ];
    const end = hint(_('End with "result:" and the points, after "stop:" if time ran out.'));
    place.replaceChildren(typing.layOut(actions, end));
    typing.goTo();
  }

  function startAgain() {
    const content = [hint(_("What you typed and did not hand in is then gone."))];
    const send = async () => {
      begin(await backend.get(path));
      store.remove(key);
    };
    ask(controls, { title: _("Start again"), content, confirm: _("Discard"), send });
  }

  untilAnswered(
    async () => store.get(key) ?? backend.get(path),
    () => {},
  ).then(begin, (error) => place.replaceChildren(whyNot(error)));

  function draw() {
    const said = [day.round(round)?.title, _("Table {table}", { table })].filter(Boolean);
    drawInto(title, said, () => [`${said.join(", ")}: ${_("Type up the sheet")}`]);
  }
  return { content: [title, place], draw };
}

/**
 * Takes erased names out of each half-typed sheet. The rest of it stays.
 * @param {Store} store
 * @param {string[]} names
 */
export function eraseFromSheets(store, names) {
  for (const name of names.filter(Boolean)) {
    const plain = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const whole = new RegExp(`(^|\\P{L})${plain}(?!\\p{L})`, "giu");
    for (const key of store.keys(DRAFTS)) {
      const draft = store.get(key);
      store.set(key, { ...draft, text: draft.text.replace(whole, "$1?") });
    }
  }
}
