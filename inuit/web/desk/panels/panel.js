// The panel in front of the desk. It is drawn once, so it says what was so when it was opened.

import { button, showPanel } from "../../shared/controls.js";
import { byId, make, setAttribute } from "../../shared/dom.js";
import { isOpen } from "../../shared/page.js";
import { _ } from "../../shared/words.js";
import { whyNot } from "../change.js";
import { field, form, LONGEST_TEXT, row } from "../fields.js";

/** @import {Child} from "../../shared/dom.js" */
/** @import {Controls} from "../view.js" */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {Child[]} content
 * @property {string} confirm The label of the button that does it.
 * @property {"needed" | "optional"} [reason] Whether it asks why, and for the organiser's name.
 * @property {(fields: Record<string, string>, form: HTMLFormElement) => Promise<string | void>} send
 *   Does it, and says what was done.
 */

let opened = 0;
/** @type {Element | null} */
let opener = null;

export function closePanel() {
  if (!isOpen() || byId("backdrop").hidden) return;
  opened += 1;
  showPanel(null, () => []);
  if (opener instanceof HTMLElement && opener.isConnected) opener.focus({ preventScroll: true });
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function tell(title, ...content) {
  openPanel(title, [...content, button(_("Close"), closePanel)]);
}

/**
 * Asks before something is done. If that fails, the panel stays with all that was typed.
 * @param {Controls} controls
 * @param {Question} question
 */
export function ask({ desk, done }, { title, content, confirm, reason, send }) {
  const problem = make("p", { class: "warning", role: "alert" });
  const yes = make("button", { class: "main grow" }, confirm);
  const why = { maxlength: LONGEST_TEXT, required: reason === "needed" };
  const asking = form(
    async ({ by, ...fields }) => {
      if (yes.hasAttribute("aria-disabled")) return;
      if (reason) desk.by = by.trim();
      setAttribute(yes, "aria-disabled", true);
      problem.replaceChildren();
      try {
        const message = await send(fields, asking);
        if (own === opened) closePanel();
        done(message);
      } catch (error) {
        problem.replaceChildren(whyNot(error));
        done(own === opened ? "" : whyNot(error));
      } finally {
        setAttribute(yes, "aria-disabled", null);
      }
    },
    ...content,
    reason && field(reason === "needed" ? _("Reason") : _("Reason, if you like"), "reason", why),
    reason && field(_("Your name"), "by", { value: desk.by }),
    problem,
    row(button(_("Cancel"), closePanel), yes),
  );
  const own = openPanel(title, [asking]);
  /** @type {HTMLElement | null} */ (asking.querySelector("input, select"))?.focus();
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
function openPanel(title, content) {
  if (!isOpen()) return opened;
  if (byId("backdrop").hidden) opener = document.activeElement;
  opened += 1;
  showPanel(opened, () => [title, ...content]);
  byId("panel").scrollTop = 0;
  return opened;
}
