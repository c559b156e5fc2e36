// Who is here.

import { button } from "../../shared/controls.js";
import { drawEach, drawInto, make } from "../../shared/dom.js";
import { card, hint, paragraphs, row } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { matching, numberedNamesakes } from "../entrants.js";
import { addChildButton, childButton, presenceButtons } from "../panels/child.js";
import { askAbout } from "../panels/panel.js";
import { groupWarning } from "./groups.js";

/** @import {EntrantView} from "../../shared/python.js" */
/** @import {Controls, StepView} from "../view.js" */

/** @type {StepView} */
export function checkInView(controls) {
  const list = make("ul", { id: "presence", class: "lines presence" });
  const [groups, namesakes] = [groupWarning(controls), make("div", { class: "stack" })];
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
    const entrants = controls.desk.day?.tournament?.entrants ?? [];
    const [found, numbered] = [matching(entrants, search.value), numberedNamesakes(entrants)];
    groups.draw();
    drawInto(namesakes, numbered, () => (numbered.length ? askWhoIsWho(controls, numbered) : []));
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
        namesakes,
        row(search, addChildButton(controls), ...everyone),
        list,
      ),
    ],
    draw,
  };
}

/**
 * @param {Controls} controls
 * @param {EntrantView[]} namesakes
 */
function askWhoIsWho(controls, namesakes) {
  const advice = _(
    "These children share a name, so the wall and the lists add their numbers. Click each, and correct the name or class to one that the child knows, as with an initial or a nickname.",
  );
  const names = namesakes.map((it) => childButton(controls, it));
  return [make("p", { class: "warning" }, advice), row(...names)];
}

/**
 * @param {Controls} controls
 * @param {string} was
 * @param {string} presence
 */
function markAll(controls, was, presence) {
  const { day } = controls.desk;
  const title = presence === "absent" ? _("Mark all as not here") : _("Mark all as here");
  askAbout(
    controls,
    () => day?.tournament?.entrants.flatMap((it) => (it.presence === was ? it.entrant : [])),
    (entrants, send) => ({
      title: `${title}?`,
      content: paragraphs([
        _(
          "Children whose mark changes: {n}. Those who sit out or have gone home stay as they are.",
          {
            n: entrants.length,
          },
        ),
      ]),
      confirm: title,
      send: async () => void (await send("presence", { entrants, presence })),
    }),
  );
}
