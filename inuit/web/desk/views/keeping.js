// Archives, backups and erasure.

import { make } from "../../shared/dom.js";
import { card, field, form, hint, row, tick } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { saveButton } from "../files.js";
import { erasurePanel } from "../panels/erasure.js";

/** @import {Controls, StepView} from "../view.js" */

/** @type {StepView} */
export function keepingView(controls) {
  const { day, title } = controls.desk;
  const today = new Date().toLocaleDateString("sv"); // Swedish dates read 2026-03-14.
  const table = `records/${day?.id}/export?format=csv&excel=true`;
  const content = [
    day &&
      card(
        _("This tournament"),
        hint(
          _(
            "An archive holds the tournament with its games, and anyone can audit it. Publish only the one without names.",
          ),
        ),
        row(
          archiveButton(controls, false),
          archiveButton(controls, true),
          saveButton(controls, _("Save the standings for a spreadsheet"), table, `${title}.csv`),
        ),
      ),
    card(
      _("Backup"),
      hint(
        _(
          "A backup holds all tournaments and games, with their names. Put it on a memory stick between the rounds.",
        ),
      ),
      row(saveButton(controls, _("Save a backup"), "backup", `inuit-backup-${today}.db`)),
    ),
    card(_("Erase a name"), erasureForm(controls)),
  ];
  return { content };
}

/**
 * @param {Controls} controls
 * @param {boolean} anonymous
 */
export function archiveButton(controls, anonymous) {
  const { day, title } = controls.desk;
  const path = `records/${day?.id}/export?format=archive&anonymous=${anonymous}`;
  // A title may name a child too.
  if (anonymous)
    return saveButton(controls, _("Save the archive without names"), path, "tournament.zip");
  return saveButton(controls, _("Save the archive"), path, `${title}.zip`);
}

/** @param {Controls} controls */
function erasureForm(controls) {
  const { day } = controls.desk;
  const names = make("datalist", { id: "names" });
  const onfocus = () =>
    names.replaceChildren(
      ...(day?.tournament?.entrants ?? []).map((it) => make("option", { value: it.label })),
    );
  return form(
    ({ name, everywhere }, sent) =>
      controls.run(async () => {
        const where = { tournament: day?.id ?? null, everywhere: Boolean(everywhere) };
        await erasurePanel(controls, { name: name.trim(), ...where, also: [] });
        /** @type {HTMLInputElement} */ (sent.elements.namedItem("name")).value = "";
        names.replaceChildren();
      }),
    hint(
      _(
        "This is for a family that asks for it. The results stay, under a number. You first see what would go.",
      ),
    ),
    field(_("The child's name"), "name", {
      required: true,
      pattern: ".*\\S.*",
      maxlength: 160,
      list: "names",
      onfocus,
    }),
    names,
    day && tick(_("Also in all other tournaments and games"), { name: "everywhere" }),
    row(make("button", {}, _("Show what would go"))),
  );
}
