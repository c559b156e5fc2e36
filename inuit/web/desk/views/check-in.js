// Who is here.

import { button } from "../../shared/controls.js";
import { drawEach, make } from "../../shared/dom.js";
import { card, hint, paragraphs, row } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { matching } from "../entrants.js";
import { addChildButton, childButton, presenceButtons } from "../panels/child.js";
import { ask } from "../panels/panel.js";
import { groupWarning } from "./groups.js";

/** @import {Controls, StepView} from "../view.js" */

/** @type {StepView} */
export function checkInView(controls) {
  const list = make("ul", { id: "presence", class: "lines presence" });
  const groups = groupWarning(controls);
  const label = _("Find a name or a class");
  const search = /** @type {HTMLInputElement} */ (
    make("input", {
      type: "search",
      class: "grow",
      placeholder: label,
      "aria-label": label,
      oninput: draw,
    })
  );

  function draw() {
    const found = matching(controls.desk.day?.tournament?.entrants ?? [], search.value);
    groups.draw();
    drawEach(list, found, (child) => [
      childButton(controls, child),
      hint([child.class, child.group].filter(Boolean).join(" · ")),
      make(
        "div",
        { role: "group", "aria-label": child.label },
        ...presenceButtons(controls, child),
      ),
    ]);
  }

  const everyone = [
    button(_("Mark all as not here"), () => markAll(controls, "present", "absent")),
    button(_("Mark all as here"), () => markAll(controls, "absent", "present")),
  ];
  const advice = hint(_("Only those who are here get a seat in the next round."));
  return {
    content: [
      card(
        _("Check-in"),
        advice,
        groups.element,
        row(search, addChildButton(controls), ...everyone),
        list,
      ),
    ],
    draw,
  };
}

/**
 * @param {Controls} controls
 * @param {string} was
 * @param {string} presence
 */
function markAll(controls, was, presence) {
  const { desk } = controls;
  const all = desk.day?.tournament?.entrants ?? [];
  const entrants = all.filter((it) => it.presence === was).map((it) => it.entrant);
  const title = presence === "absent" ? _("Mark all as not here") : _("Mark all as here");
  const text = _(
    "Children whose mark changes: {n}. Those who sit out or have gone home stay as they are.",
    { n: entrants.length },
  );
  const send = async () => void (await desk.change("presence")({ entrants, presence }));
  ask(controls, { title: `${title}?`, content: paragraphs([text]), confirm: title, send });
}
