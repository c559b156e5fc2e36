// The desk's questions, which may also ask why, and who is answering.

import { field, LONGEST_TEXT } from "../../shared/fields.js";
import { askFirst } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";

/** @import {Question} from "../../shared/panel.js" */
/** @import {Controls} from "../view.js" */

/**
 * @param {Controls} controls
 * @param {Question & {reason?: "needed" | "optional"}} question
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
