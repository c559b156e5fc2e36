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
    const { moment, latest } = controls.desk.day?.tournament ?? {};
    const isOver = moment === "finished";
    drawInto(tools, [isOver, latest?.final], () => [
      !isOver &&
        make(
          "p",
          { class: "warning" },
          _(
            "The day is not over, so these ranks can still change. Certificates come after the final, or when you end the day without one.",
          ),
        ),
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
