// Naming the box, keeping it in the store, and saving it as a file.

import { Refusal } from "../../shared/backend.js";
import { button } from "../../shared/controls.js";
import { drawInto, make } from "../../shared/dom.js";
import { card, field, form, hint, labelled, link, row, select, tick } from "../../shared/fields.js";
import { fileNameFrom, saveAs } from "../../shared/files.js";
import { isPortable } from "../../shared/host.js";
import { notify } from "../../shared/page.js";
import { askFirst } from "../../shared/panel.js";
import { BUILT_IN } from "../../shared/rulesets.js";
import { _ } from "../../shared/words.js";
import { icePaperCard } from "./ice-paper.js";

/** @import {RemarkView} from "../../shared/python.js" */
/** @import {Controls, Step} from "../view.js" */

/** The step at which each warning or problem is mended. @type {Record<string, string>} */
const MENDED_AT = {
  "no-holes": "holes",
  "holes-collide": "holes",
  "no-floe": "floes",
  "one-floe": "floes",
  "floe-in-pieces": "floes",
  "no-neighbour": "neighbours",
  "ice-falls-apart": "neighbours",
  "name-twice": "names",
  "bad-rules-value": "names",
  "holes-close": "holes",
  "faces-missing": "dice",
};

/** @type {Step} */
export function keepStep(controls) {
  const { editor, act, run } = controls;
  const oninput = () => act(() => editor.edit({ ...editor.box, name: name.value }, "name"));
  const nameField = field(_("Name of the box"), "name", {
    required: true,
    placeholder: _("our-box"),
    oninput,
  });
  const name = /** @type {HTMLInputElement} */ (nameField.querySelector("input"));
  const [play, remarks] = [make("div"), make("ul", { id: "remarks", class: "stack" })];
  const state = make("div", { id: "kept", class: "stack", role: "status" });
  let isTickTouched = false;
  const asDefault = tick(
    _("Use it for all new games, unless other rules are chosen"),
    {
      name: "isDefault",
    },
    () => {
      isTickTouched = true;
    },
  );
  const defaultBox = /** @type {HTMLInputElement} */ (asDefault.querySelector("input"));

  /**
   * A new tab opens only during a click, so an answer that is there already is not waited for.
   * @param {(toml: string) => Promise<string | void>} use
   */
  const withRuleset = (use) =>
    run(async () => {
      const { toml, problems } = editor.checked ?? (await editor.check());
      return toml ? use(toml) : notify(problems[0].message);
    });
  const save = async (/** @type {string} */ toml) => {
    const file = `${fileNameFrom(editor.box.name)}.toml`;
    return saveAs(new Blob([toml], { type: "application/toml" }), file);
  };
  const keeping = form(
    ({ isDefault }) => withRuleset((toml) => keep(controls, toml, Boolean(isDefault))),
    nameField,
    play,
    asDefault,
    row(
      make("button", { class: "main" }, _("Keep this box")),
      button(_("Save it as a file"), () => withRuleset(save)),
    ),
    state,
    remarks,
  );
  const ice = icePaperCard(controls, withRuleset);

  function draw() {
    const { box, answer } = editor;
    const keptAs = editor.checked?.kept;
    if (!isTickTouched) defaultBox.checked = editor.suitsAsDefault;
    const found = [...(answer?.checked.problems ?? []), ...(answer?.checked.warnings ?? [])];
    if (name.value !== box.name) name.value = box.name;
    ice.toggleAttribute("hidden", !box.paper);
    drawInto(play, box.play, () => [
      playField(controls),
      box.play === "beginner" &&
        hint(
          _(
            "This leaves out the blue die. To have the whole game too, keep the box twice, under two names.",
          ),
        ),
    ]);
    drawInto(remarks, found, () =>
      found.filter((it) => it.code !== "no-rules-name").map((it) => remarkRow(controls, it)),
    );
    drawInto(state, keptAs ?? null, () => {
      if (!keptAs)
        return [hint(_("Not kept yet as it is now. Until then it is only in this browser."))];
      const text = keptAs.default
        ? _('Kept as "{name}". New games have it unless you choose other rules.', {
            name: keptAs.name,
          })
        : _('Kept as "{name}". Choose it under Rules when you start a game.', {
            name: keptAs.name,
          });
      return [
        make("p", { class: "good" }, text),
        isPortable &&
          hint(_("It is kept only in this browser. To take it along, save it as a file.")),
        row(link(_("Start a game"), controls.atHome("games"), { class: "button" })),
      ];
    });
  }
  return { content: [make("div", { class: "ways" }, card(_("Keep it"), keeping), ice)], draw };
}

/**
 * @param {Controls} controls
 * @param {string} toml
 * @param {boolean} isDefault
 */
async function keep({ editor, done }, toml, isDefault) {
  const send = (/** @type {boolean} */ replace) =>
    editor.keep(toml, { default: isDefault, replace });
  try {
    await send(false);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "kept-already") throw error;
    askFirst(done, {
      title: _("Replace it?"),
      content: [
        error.refused.problem,
        _("Games and tournaments that have it keep their rules."),
      ].map((it) => make("p", {}, it)),
      confirm: _("Replace"),
      send: () => send(true),
    });
  }
}

/** @param {Controls} controls */
function playField({ editor, act }) {
  const { play } = editor.box;
  const own = typeof play === "string" ? [] : [["", _("As in the ruleset that was opened")]];
  const choose = (/** @type {string} */ chosen) =>
    act(() => editor.edit({ ...editor.box, play: /** @type {typeof play} */ (chosen || play) }));
  const options = [...own, ...Object.entries(BUILT_IN)];
  return labelled(
    _("Rules"),
    select(options, typeof play === "string" ? play : "", choose, { id: "play" }),
  );
}

/**
 * @param {Controls} controls
 * @param {RemarkView} remark
 */
function remarkRow({ addressOf }, { code, message }) {
  const show = code in MENDED_AT && link(_("Show me"), addressOf(MENDED_AT[code]));
  return make("li", {}, make("span", { class: "warning" }, message), " ", show);
}
