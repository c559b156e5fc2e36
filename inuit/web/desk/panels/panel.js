// The desk's questions, which may also ask why, and who is answering.

import { byId, make } from "../../shared/dom.js";
import { field, LONGEST_TEXT } from "../../shared/fields.js";
import { askFirst, tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { Stale } from "../../shared/writes.js";

/** @import {Question} from "../../shared/panel.js" */
/** @import {Send} from "../change.js" */
/** @import {Controls} from "../view.js" */

/** @typedef {Question & {reason?: "needed" | "optional"}} DeskQuestion */

/**
 * @param {Controls} controls
 * @param {DeskQuestion} question
 */
export function ask({ desk, done }, { reason, content, send, ...question }) {
  const why = { maxlength: LONGEST_TEXT, required: reason === "needed" };
  askFirst(done, {
    ...question,
    content: [
      ...content,
      reason && field(reason === "needed" ? _("Reason") : _("Reason, if you like"), "reason", why),
      reason && field(_("Your name"), "by", { value: desk.by }),
    ],
    send({ by, ...fields }, form) {
      if (reason) desk.by = by.trim();
      return send(fields, form);
    },
  });
}

/**
 * Asks about a part of the day. The question is drawn from the very facts that its change is tied
 * to. If they change meanwhile, it is asked again as they are now, with what was typed.
 * @template Shown
 * @param {Controls} controls
 * @param {() => Shown | null | undefined} look
 * @param {(shown: Shown, send: Send<Shown>) => DeskQuestion | null} questionOf
 *   Null if there is nothing to ask any more.
 * @param {HTMLFormElement} [refused]
 */
export function askAbout(controls, look, questionOf, refused) {
  const shown = look();
  const question = shown && questionOf(shown, controls.desk.change(shown, look));
  if (!question) return tell(new Stale().message);
  const advice = `${new Stale().message} ${_("This is how it is now. Please check it again.")}`;
  const warning = refused && make("p", { class: "warning", role: "alert" }, advice);
  ask(controls, {
    ...question,
    content: [warning, ...question.content],
    send: (fields, form) =>
      question.send(fields, form).catch((error) => {
        if (!(error instanceof Stale && form.isConnected)) throw error;
        askAbout(controls, look, questionOf, form);
      }),
  });
  for (const field of refused?.querySelectorAll("[name]") ?? []) carryOver(field);
}

/**
 * If a field was changed, does the same to the one of its name in the panel that is open now.
 * @param {Element} old
 */
function carryOver(old) {
  const field = byId("panel").querySelector(`[name="${old.getAttribute("name")}"]`);
  if (old instanceof HTMLSelectElement && field instanceof HTMLSelectElement) {
    if (!old.selectedOptions[0]?.defaultSelected) field.value = old.value;
  } else if (old instanceof HTMLInputElement && field instanceof HTMLInputElement) {
    if (old.value !== old.defaultValue && old.type !== "checkbox") field.value = old.value;
    if (old.checked !== old.defaultChecked) field.checked = old.checked;
  }
}
