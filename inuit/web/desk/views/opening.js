// Opening a tournament: its name, its rosters with their preview, and its settings.

import { button } from "../../shared/controls.js";
import { drawInto, make, setAttribute } from "../../shared/dom.js";
import {
  card,
  field,
  form,
  hint,
  labelled,
  paragraphs,
  row,
  select,
  tick,
} from "../../shared/fields.js";
import { inBase64, textOf } from "../../shared/files.js";
import { rulesField } from "../../shared/new-game.js";
import { backend } from "../../shared/page.js";
import { tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { Opening } from "../opening.js";
import { previewOf } from "./preview.js";

/** @import {StepView} from "../view.js" */

const TYPING_PAUSE = 400;
const LONGEST_LIST = 500_000;

/** The form stays as it is while other steps are looked at. @type {ReturnType<StepView> | null} */
let begun = null;

/** @type {StepView} */
export function openingView(controls) {
  begun ??= newForm(controls);
  return begun;
}

/** @type {StepView} */
function newForm(controls) {
  const { desk, run, go } = controls;
  const opening = new Opening(backend);
  const files = /** @type {HTMLInputElement} */ (
    make("input", { name: "roster", type: "file", multiple: true })
  );
  const typed = /** @type {HTMLTextAreaElement} */ (
    make("textarea", { rows: 3, maxlength: LONGEST_LIST })
  );
  const house = /** @type {HTMLInputElement} */ (make("input", { type: "file" }));
  const [preview, open] = [
    make("div", { id: "preview", class: "stack" }),
    make("button", { class: "main" }),
  ];
  const rulesChoice = rulesField(desk);
  const carrying = make("div", { class: "stack" });
  const settings = make(
    "div",
    { class: "stack" },
    tick(_("Keep classmates apart"), { name: "classes_apart" }),
    tick(_("Seat and rank each age group by itself"), { name: "groups_separate" }),
  );
  let [waiting, isSending] = [0, false];

  /** @param {() => unknown} change */
  const act = (change) =>
    run(async () => {
      const changing = change();
      draw();
      await changing;
    });
  const choose = async () => {
    const list = typed.value.trim() ? [new File([typed.value], _("Typed names"))] : [];
    const uploads = [...(files.files ?? []), ...list].map(async (it) => ({
      name: it.name.slice(-100),
      content: await inBase64(it),
    }));
    await opening.choose(await Promise.all(uploads));
  };
  addEventListener("beforeunload", (event) => {
    if (typed.value.trim()) event.preventDefault();
  });
  files.addEventListener("change", () => act(choose));
  typed.addEventListener("input", () => {
    opening.expect();
    draw();
    clearTimeout(waiting);
    waiting = window.setTimeout(() => act(choose), TYPING_PAUSE);
  });

  /** @param {Record<string, string>} fields */
  async function submit({ title, rules, classes_apart, groups_separate }) {
    if (isSending) return;
    if (!opening.isReady)
      return _("Choose a roster, or type some names, and check what is read of them.");
    isSending = true;
    try {
      const { earlier } = opening;
      const own = {
        classes_apart: Boolean(classes_apart),
        groups_separate: Boolean(groups_separate),
      };
      const { id: tournament, toCheck } = await opening.open({
        title,
        rules,
        rules_toml: house.files?.[0] && (await textOf(house.files[0])),
        ...(earlier ? { from: earlier } : own),
      });
      await desk.listTournaments();
      begun = null;
      typed.value = "";
      go({ tournament, step: "check-in" });
      if (toCheck.length) tell(_("Worth knowing"), ...paragraphs(toCheck));
    } finally {
      isSending = false;
    }
  }

  function earlierDays() {
    if (!desk.tournaments.length) return [];
    const choose = (/** @type {string} */ id) => {
      opening.earlier = id;
      draw();
    };
    const list = select([["", _("No, begin anew")], ...desk.options], opening.earlier, choose, {
      id: "earlier",
    });
    return [
      labelled(_("Carry over the children of an earlier day"), list),
      Boolean(opening.earlier) &&
        hint(_("Its settings come too. A roster adds the children who are new.")),
    ];
  }

  function draw() {
    const { earlier, asked, answered } = opening;
    const count = earlier ? 0 : opening.count;
    rulesChoice.draw(earlier && _("Those of the earlier day"));
    settings.toggleAttribute("hidden", Boolean(earlier));
    drawInto(carrying, [desk.tournaments, earlier], earlierDays);
    drawInto(preview, answered, () => [
      ...(opening.preview ? previewOf(opening, opening.preview, act) : []),
      opening.preview?.files.length === 0 && row(button(_("Try again"), () => act(choose))),
    ]);
    setAttribute(preview, "aria-busy", asked !== answered);
    drawInto(open, count, () => [
      count ? _("Open the tournament. Children: {n}", { n: count }) : _("Open the tournament"),
    ]);
  }

  const fields = form(
    (given) => run(() => submit(given)),
    field(_("Name of the tournament"), "title", { required: true }),
    carrying,
    make(
      "div",
      { class: "fields" },
      labelled(_("Rosters (spreadsheets or lists)"), files),
      labelled(_("Or type the names, one on each line"), typed),
    ),
    preview,
    settings,
    make(
      "div",
      { class: "fields" },
      rulesChoice.field,
      labelled(_("Or a file of house rules"), house),
    ),
    hint(
      _(
        "Children can be added, corrected and taken off the list later. The rules cannot be changed.",
      ),
    ),
    row(open),
  );
  return { content: [card(_("New tournament"), fields)], draw };
}
