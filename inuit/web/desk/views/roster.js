// The roster: who is on the list, and the tournament's settings.

import { button } from "../../shared/controls.js";
import { drawEach, drawInto, make } from "../../shared/dom.js";
import { card, hint, labelled, paragraphs, row, select, tick } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { addChildButton, childButton, PRESENCE } from "../panels/child.js";
import { askAbout } from "../panels/panel.js";

/** @import {SettingsView, TournamentView} from "../../shared/python.js" */
/** @import {Send} from "../change.js" */
/** @import {DeskQuestion} from "../panels/panel.js" */
/** @import {Controls, StepView} from "../view.js" */

/** @type {Record<string, string>} */
const TIE_BREAKS = {
  share: _("the average share of the table's fish points"),
  wins: _("the number of wins"),
  opponents: _("the opponents' average place points"),
};

/** @type {StepView} */
export function rosterView(controls) {
  const [list, summary] = [make("ol", { id: "entrants", class: "lines" }), make("div")];

  function draw() {
    const { entrants, settings } = tournamentOf(controls);
    drawEach(list, entrants, (child) => {
      const pin = child.pin && _("Always at table {table}", { table: child.pin });
      const facts = [
        child.class,
        child.group,
        pin,
        child.presence !== "present" && PRESENCE[child.presence],
      ];
      return [
        make("small", {}, child.entrant),
        childButton(controls, child),
        hint(facts.filter(Boolean).join(" · ")),
      ];
    });
    drawInto(summary, settings, () => paragraphs(settingsInWords(settings)));
  }

  const look = () => tournamentOf(controls).settings;
  const change = button(_("Change the settings"), () =>
    askAbout(controls, look, (shown, send) => settingsQuestion(controls, shown, send)),
  );
  const content = [
    card(
      _("Roster"),
      row(
        addChildButton(controls),
        hint(_("Click a name to correct it, or to take it off the list.")),
      ),
      list,
    ),
    card(_("Settings"), summary, row(change)),
  ];
  return { content, draw };
}

/** @param {Controls} controls */
function tournamentOf({ desk }) {
  return /** @type {TournamentView & {settings: SettingsView}} */ (desk.day?.tournament);
}

/** @param {SettingsView} settings */
function settingsInWords({ classes_apart, groups_separate, tie_breaks }) {
  const ties = { tie_breaks: tie_breaks.map((it) => TIE_BREAKS[it]).join("; ") };
  return [
    classes_apart ? _("Classmates are kept apart.") : _("Classmates may meet."),
    groups_separate ? _("Each age group plays by itself.") : _("Age groups are mixed."),
    ties.tie_breaks && _("Ties are broken by, in order: {tie_breaks}.", ties),
  ];
}

/**
 * @param {Controls} controls
 * @param {SettingsView} settings
 * @param {Send<SettingsView>} send
 * @returns {DeskQuestion}
 */
function settingsQuestion(controls, settings, send) {
  const { outline } = tournamentOf(controls);
  const options = [["", _("nothing")], ...Object.entries(TIE_BREAKS)];
  const ties = [0, 1, 2].map((at) =>
    labelled(
      _("Tie-break {n}", { n: at + 1 }),
      select(options, settings.tie_breaks[at] ?? "", null, { name: `tie${at}` }),
    ),
  );
  return {
    title: _("Settings"),
    content: [
      tick(_("Keep classmates apart"), { name: "apart", checked: settings.classes_apart }),
      tick(_("Seat and rank each age group by itself"), {
        name: "separate",
        checked: settings.groups_separate,
      }),
      ...ties,
      outline.length > 0 &&
        make("p", { class: "warning" }, _("The day has begun, so this can change ranks.")),
    ],
    confirm: _("Save"),
    reason: "optional",
    send: async ({ apart, separate, reason, ...chosen }) => {
      const tie_breaks = Object.values(chosen).filter(Boolean);
      await send("settings", {
        classes_apart: Boolean(apart),
        groups_separate: Boolean(separate),
        tie_breaks,
        reason,
      });
      return _("Saved.");
    },
  };
}
