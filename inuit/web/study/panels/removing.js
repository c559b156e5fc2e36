// Asking before a lesson, a branch or a game is removed.

import { make } from "../../shared/dom.js";
import { askFirst } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";

/**
 * @param {() => void} done
 * @param {string} name
 * @param {() => Promise<void>} remove
 * @param {string | false} loss What goes with it, if anything.
 */
export function askToRemove(done, name, remove, loss = _("What is not saved to a file is lost.")) {
  askFirst(done, {
    title: _('Remove "{name}"?', { name }),
    content: [loss && make("p", {}, loss)],
    confirm: _("Remove"),
    send: remove,
  });
}
