// Erasing a child's name: first what would go, and then for good.

import { make } from "../../shared/dom.js";
import { hint, paragraphs, tick } from "../../shared/fields.js";
import { backend } from "../../shared/page.js";
import { tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { eraseFromSheets } from "../views/sheet.js";
import { ask } from "./panel.js";

/** @import {ErasureChoiceView, ErasureView} from "../../shared/python.js" */
/** @import {Controls} from "../view.js" */

/** @typedef {{name: string, tournament: string | null, everywhere: boolean, also: string[]}} Request */

/**
 * Shows what an erasure would take, and asks.
 * @param {Controls} controls
 * @param {Request} request
 */
export async function erasurePanel(controls, request) {
  /** @type {ErasureView} */
  const plan = await backend.post("erasures", request);
  const title = _("Erase {name}?", { name: request.name });
  const spared = plan.spared.map((name) => _("{name} is someone else, and stays.", { name }));
  if (!plan.going.length && !plan.choices.length) {
    return tell(
      title,
      ...paragraphs([_('Nothing here names "{name}".', { name: request.name }), ...spared]),
    );
  }
  const choices = [...new Set(plan.choices.map((it) => it.mark))].map((mark) => {
    const own = plan.choices.filter((it) => it.mark === mark);
    const choose = () => erasurePanel(controls, { ...request, also: [...request.also, mark] });
    return tick(own.map(itemText).join("; "), {}, () => controls.run(choose));
  });
  const content = [
    ...paragraphs([...plan.remarks, ...spared]),
    plan.going.length > 0 && make("h3", {}, _("To be erased:")),
    make("ul", {}, ...plan.going.map((it) => make("li", {}, itemText(it)))),
    choices.length > 0 &&
      hint(_("These might mean the person too. Each stays unless you choose it:")),
    ...choices,
    tick(_("I know that this cannot be undone."), { required: true }),
  ];
  const send = async () => {
    const shown = plan.going.map((it) => it.mark);
    /** @type {ErasureView} */
    const { remarks } = await backend.post("erasures", { ...request, shown });
    eraseFromSheets(
      controls.desk.store,
      plan.items.flatMap((it) => (it.kind === "name" ? it.text : [])),
    );
    await controls.desk.listTournaments();
    const copies = _("Archives, backups and printouts that you saved before still hold the name.");
    tell(_("Erased."), ...paragraphs([...remarks, copies]));
  };
  ask(controls, { title, content, confirm: _("Erase for good"), send });
}

/** @param {ErasureChoiceView} item */
function itemText({ text, places }) {
  return `${text} (${places.join(", ")})`;
}
