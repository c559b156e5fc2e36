// An audit's verdict in words, and the check of a head from a slip.

import { whyNot } from "../../shared/backend.js";
import { make } from "../../shared/dom.js";
import { field, form, hint, row } from "../../shared/fields.js";
import { placed } from "../../shared/reasons.js";
import { _ } from "../../shared/words.js";

/** @import {StudyAuditView} from "../../shared/python.js" */

const ABOUT_THE_HEAD = ["head-not-found", "changed-after-head", "remarks-after-head"];

/** @param {StudyAuditView} verdict */
export function inBrief({ ok, findings }) {
  const faults = findings.filter((it) => it.severity === "fault").length;
  if (!ok) return _("Audit failed. Faults: {n}", { n: faults });
  return findings.length ? _("Audit ok. Warnings: {n}", { n: findings.length }) : _("Audit ok");
}

/**
 * @param {StudyAuditView} verdict
 * @param {(head: string) => Promise<StudyAuditView>} check
 */
export function verdictOf(verdict, check) {
  const { ok, short_head: head, unfinished, findings, game } = verdict;
  const listed = findings.map((it) =>
    make(
      "li",
      { class: it.severity === "fault" && "warning" },
      it.source !== game && `${it.source}: `,
      it.line && `${_("Record, line {line}", { line: it.line })}: `,
      placed({ ...it, line: null }),
    ),
  );
  return [
    make("p", { class: ok ? "good" : "warning" }, inBrief(verdict)),
    ok && hint(_("Its seals hold, and every turn keeps the rules or has a ruling.")),
    unfinished && hint(_("The game is not over, or its end was cut off.")),
    listed.length > 0 && make("ul", { id: "findings", class: "lines" }, ...listed),
    head && make("p", {}, _("Head: {head}", { head })),
    head && hint(_("Notes and drawings give a record a new head. Its earlier heads still fit.")),
    head && headForm(check),
  ];
}

/** @param {(head: string) => Promise<StudyAuditView>} check */
function headForm(check) {
  const answer = make("p", { id: "head-answer", role: "status" });
  /** @param {Record<string, string>} fields */
  async function submit({ head }) {
    try {
      const { ok, findings } = await check(head);
      const found = findings.find((it) => ABOUT_THE_HEAD.includes(it.code));
      const fits = ok
        ? _("This head fits the game.")
        : _("This head is in the record, but the audit fails.");
      const isWrong = found?.severity === "fault";
      answer.setAttribute("class", ok ? "good" : "warning");
      answer.textContent = isWrong ? found.message : `${fits} ${found?.message ?? ""}`;
    } catch (error) {
      answer.setAttribute("class", "warning");
      answer.textContent = whyNot(error);
    }
  }
  const attributes = { required: true, placeholder: "9f2c 41aa 07be 5d13", spellcheck: "false" };
  return form(
    submit,
    field(_("The head on the signed result slip"), "head", {
      ...attributes,
      oninput: () => answer.replaceChildren(),
    }),
    row(make("button", {}, _("Check the head"))),
    answer,
  );
}
