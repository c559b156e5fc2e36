// A site for parents: which days, how much of the names, and what it will show.

import { make } from "../../shared/dom.js";
import { card, field, hint, labelled, named, row, select } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { saveButton } from "../files.js";
import { answerTo, dayPicker, warnings } from "./across.js";

/** @import {SitePreviewView} from "../../shared/python.js" */
/** @import {Choices} from "../across.js" */
/** @import {StepView} from "../view.js" */

const LONGEST_TITLE = 200;
const TYPING_PAUSE = 400;
const NAMINGS = [
  ["short", _('Short, like "Ada M."')],
  ["none", _("None, only numbers")],
  ["full", _("In full")],
];

/** @type {StepView} */
export function publishingView(controls) {
  const { desk } = controls;
  const { across } = desk;
  const picker = dayPicker(controls, true);
  const query = () => across.siteQuery(desk.tournaments);
  const choose = (/** @type {Partial<Choices>} */ changes) => {
    across.choose(changes);
    controls.draw();
  };
  let waiting = 0;
  const oninput = (/** @type {Event} */ { target }) => {
    across.choose({ title: /** @type {HTMLInputElement} */ (target).value });
    clearTimeout(waiting);
    waiting = window.setTimeout(controls.draw, TYPING_PAUSE);
  };
  const names = select(NAMINGS, across.choices.names, (it) => choose({ names: it }), {
    id: "names",
  });
  const title = { value: across.choices.title, maxlength: LONGEST_TITLE, oninput };
  const answer = answerTo(
    controls,
    () => query() && `site/preview?${query()}`,
    (/** @type {SitePreviewView} */ preview) => [
      ...warnings(preview.warnings),
      row(saveButton(controls, _("Save the site"), () => `site?${query()}`, "site.zip", true)),
      hint(
        _(
          "Unpack the file and open index.html to look at it. Then put the whole folder on the web, in the place of any earlier one.",
        ),
      ),
      make("h3", {}, _('"{title}" will show these names:', { title: preview.title })),
      make(
        "ul",
        { id: "shown", class: "ticks names" },
        ...preview.names.map((it) => make("li", {}, named(it))),
      ),
    ],
  );
  const content = card(
    _("Publishing"),
    hint(_("A site for parents, with the standings, the rounds and each recorded game.")),
    picker.element,
    make(
      "div",
      { class: "fields" },
      labelled(_("The children's names"), names),
      field(_("Another title, if you like"), "title", title),
    ),
    answer.element,
  );
  const draw = () => {
    picker.draw();
    answer.draw();
  };
  return { content: [content], draw };
}
