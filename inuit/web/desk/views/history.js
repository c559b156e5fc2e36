// Every change of the tournament, with who made it and why; and its audit.

import { button } from "../../shared/controls.js";
import { drawEach, make } from "../../shared/dom.js";
import { card, hint, localTime, paragraphs, row } from "../../shared/fields.js";
import { backend } from "../../shared/page.js";
import { tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";

/** @import {AuditView} from "../../shared/python.js" */
/** @import {Controls, StepView} from "../view.js" */

/** @type {StepView} */
export function historyView(controls) {
  const list = make("ol", { id: "history", class: "lines history" });
  const draw = () =>
    drawEach(
      list,
      [...(controls.desk.day?.history ?? [])].reverse(),
      ({ at, what, by, reason }) => [
        make("time", { datetime: at }, localTime(at)),
        make("p", {}, what),
        hint([by, reason].filter(Boolean).join(": ")),
      ],
    );
  const audit = button(_("Audit the tournament"), () => controls.run(() => auditPanel(controls)));
  const tools = row(audit, hint(_("The audit checks every result and every recorded game.")));
  return { content: [card(_("History"), tools, list)], draw };
}

/** @param {Controls} controls */
async function auditPanel({ desk }) {
  /** @type {AuditView} */
  const { ok, findings, game } = await backend.get(`records/${desk.day?.id}/audit`);
  const of = (/** @type {string} */ severity) =>
    findings
      .filter((it) => it.severity === severity)
      .map((it) => (it.source === game ? it.message : `${it.source}: ${it.message}`));
  const warnings = of("warning");
  tell(
    ok ? _("The audit found no fault.") : _("The audit found faults."),
    ...of("fault").map((it) => make("p", { class: "warning" }, it)),
    warnings.length > 0 && make("h3", {}, _("Worth knowing")),
    ...paragraphs(warnings),
  );
}
