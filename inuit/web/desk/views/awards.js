// The end of the day: certificates, the last standings, and the archive.

import { button } from "../../shared/controls.js";
import { drawInto, make } from "../../shared/dom.js";
import { card, row } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { printButton } from "../files.js";
import { finalPanel, seatNextRound } from "../panels/seats.js";
import { groupWarning } from "./groups.js";
import { archiveButton } from "./keeping.js";
import { rankings } from "./standings.js";

/** @import {StepView} from "../view.js" */

/** @type {StepView} */
export function awardsView(controls) {
  const [tools, standings] = [make("div", { class: "stack" }), rankings(controls)];
  const groups = groupWarning(controls);

  function draw() {
    const { moment, latest, outline = [] } = controls.desk.day?.tournament ?? {};
    const [isOver, isDisputed] = [moment === "finished", outline.some((it) => it.disputed.length)];
    const whyNot = isDisputed
      ? _("These ranks can still change. Certificates come when every dispute is settled.")
      : _(
          "The day is not over, so these ranks can still change. Certificates come after the final, or when you end the day without one.",
        );
    drawInto(tools, [isOver, whyNot, latest?.final], () => [
      !isOver && make("p", { class: "warning" }, whyNot),
      isOver &&
        row(
          printButton(controls, _("Print the certificates"), "certificates", true),
          printButton(controls, _("Print the standings"), "standings"),
          archiveButton(controls, false),
          !latest?.final &&
            button(_("Play another round after all"), () => seatNextRound(controls)),
          !latest?.final && button(_("Seat the final"), () => finalPanel(controls)),
        ),
    ]);
    groups.draw();
    standings.draw();
  }

  return { content: [card(_("Awards"), groups.element, tools, standings.element)], draw };
}
