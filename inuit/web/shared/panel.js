// The panel in front of the desk or the editor. It is drawn once, so it says what was so when it
// was opened.

import { whyNot } from "./backend.js";
import { button, showPanel } from "./controls.js";
import { byId, make, setAttribute } from "./dom.js";
import { form, row } from "./fields.js";
import { isOpen } from "./page.js";
import { _ } from "./words.js";

/** @import {Child} from "./dom.js" */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {Child[]} content
 * @property {string} confirm The label of the button that does it.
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
 * @param {(message?: string | void) => void} done
 * @param {Question} question
 */
export function askFirst(done, { title, content, confirm, send }) {
  const problem = make("p", { class: "warning", role: "alert" });
  const yes = make("button", { class: "main grow" }, confirm);
  const asking = form(
    async (fields) => {
      if (yes.hasAttribute("aria-disabled")) return;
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
