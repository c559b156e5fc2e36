// Where a box begins: a photo, a grid, an empty sheet, or a ruleset that exists.

import { pause } from "../../shared/backend.js";
import { button } from "../../shared/controls.js";
import { drawEach, drawInto, make } from "../../shared/dom.js";
import { card, field, form, hint, labelled, named, row, tick } from "../../shared/fields.js";
import { textOf } from "../../shared/files.js";
import { notify } from "../../shared/page.js";
import { askFirst } from "../../shared/panel.js";
import { titleOf } from "../../shared/rulesets.js";
import { _ } from "../../shared/words.js";
import { withBoard, withGrid } from "../edits.js";
import { withPhoto } from "../framing.js";
import { EMPTY_DRAFT } from "../history.js";
import { Unusable } from "../photo/files.js";
import { printIcePaper } from "./ice-paper.js";
import { fileField } from "./parts.js";

/** @import {KnownRulesetView} from "../../shared/python.js" */
/** @import {Controls, Step} from "../view.js" */

const LARGEST_RULESET = 2 ** 20;

/** @type {Step} */
export function startStep(controls) {
  const { editor, album, go, act } = controls;
  const [begun, known] = [make("div"), make("ul", { id: "known", class: "lines games" })];
  const startOver = () => {
    editor.begin(EMPTY_DRAFT);
    album.forget();
  };
  const draw = () => {
    const n = editor.box.holes.length;
    drawInto(begun, n, () => [
      n > 0 &&
        card(
          _("Your box so far"),
          hint(
            _(
              "Holes: {n}. Whatever you choose below takes their place, and Undo brings them back.",
              { n },
            ),
          ),
          row(
            button(_("Go on"), () => go("holes"), { class: "main" }),
            button(_("Start over"), () => act(startOver)),
          ),
        ),
    ]);
    drawEach(known, editor.known, (it) => knownRow(controls, it));
  };
  const fromFile = fileField({ name: "ruleset" }, (file) =>
    controls.run(() => openFile(controls, file)),
  );
  const existing = card(_("Or change a ruleset"), known, labelled(_("A ruleset file"), fromFile));
  const ways = make("div", { class: "ways" }, photoCard(controls), gridCard(controls));
  return { content: [begun, ways, existing], draw };
}

/**
 * Reads a photo, and turns to its corners.
 * @param {Controls} controls
 * @param {Blob} file
 */
export async function takePhoto({ editor, album, go }, file) {
  document.body.setAttribute("aria-busy", "true");
  try {
    const { id, photo } = await album.add(file);
    await pause(30); // Lets the browser show that it is busy.
    const { draft, hasSheet } = withPhoto(editor.box, id, photo.grey);
    editor.begin(draft);
    go("corners");
    if (!hasSheet) {
      notify(
        _(
          "No sheet was found in this picture. Drag the four rings onto its corners, or take another photo: the whole sheet, on something dark.",
        ),
      );
    }
  } finally {
    document.body.removeAttribute("aria-busy");
  }
}

/** @param {Controls} controls */
function photoCard(controls) {
  const steps = [
    _(
      "Set the game up with a fresh A4 sheet, mark the edge that is away from you, and poke every hole wide open.",
    ),
    _("Take the sheet out, and lay it the same way up on something dark."),
    _("Photograph it from above, with all four corners."),
  ];
  const input = fileField({ name: "photo", accept: "image/*" }, (file) =>
    controls.run(() => takePhoto(controls, file)),
  );
  return card(
    _("From a photo"),
    make("ol", { class: "numbered" }, ...steps.map((it) => make("li", {}, it))),
    labelled(_("The photo"), input),
    make("p", { class: "busy", role: "status" }, _("Reading the photo...")),
    hint(_("The picture never leaves this browser.")),
  );
}

/** @param {Controls} controls */
function gridCard({ editor, go }) {
  const count = { type: "number", min: 2, max: 26, required: true };
  /** @param {Record<string, string>} fields */
  function layOut({ columns, rows, spacing, staggered }) {
    const numbers = { columns: Number(columns), rows: Number(rows), spacing: Number(spacing) };
    const box = withGrid(editor.box, { ...numbers, isStaggered: Boolean(staggered) });
    if (!box) return notify(_("That does not fit on an A4 sheet."));
    editor.begin({ box, frame: null });
    go("holes");
  }
  function beginEmpty() {
    editor.begin({ box: withBoard(editor.box, "landscape", []), frame: null });
    go("holes");
  }
  const numbers = [
    field(_("Holes in a row"), "columns", { ...count, value: 10 }),
    field(_("Rows"), "rows", { ...count, value: 8 }),
    field(_("Apart, in mm"), "spacing", { ...count, min: 6, max: 100, step: 0.1, value: 24 }),
  ];
  return card(
    _("Without a photo"),
    form(
      layOut,
      make("div", { class: "numbers" }, ...numbers),
      tick(_("Every other row is shifted, as in a honeycomb"), { name: "staggered" }),
      row(
        make("button", {}, _("Start with these rows")),
        button(_("Start with an empty sheet"), beginEmpty),
      ),
    ),
  );
}

/**
 * @param {Controls} controls
 * @param {File} file
 */
async function openFile({ editor, go }, file) {
  if (!file.size || file.size > LARGEST_RULESET || file.type.startsWith("image/")) {
    throw new Unusable(_("This is no ruleset file. One ends in .toml, and has less than 1 MB."));
  }
  await editor.open({ rules_toml: await textOf(file) });
  go("holes");
}

/**
 * @param {Controls} controls
 * @param {KnownRulesetView} ruleset
 */
function knownRow(controls, ruleset) {
  const [{ editor, run, go, done }, rules] = [controls, ruleset.name];
  const open = async () => {
    await editor.open({ rules });
    go("holes");
  };
  const remove = () =>
    askFirst(done, {
      title: _('Remove "{name}"?', { name: rules }),
      content: [
        make(
          "p",
          {},
          _(
            "Games and tournaments that have it keep their rules. Save it as a file first if you may want it again.",
          ),
        ),
      ],
      confirm: _("Remove"),
      send: () => editor.forget(rules),
    });
  return [
    make(
      "p",
      {},
      named(titleOf(ruleset)),
      " ",
      ruleset.default && make("b", {}, _("(the default)")),
    ),
    ruleset.measured &&
      button(_("Print ice paper"), () => run(() => printIcePaper(editor, { rules }))),
    !ruleset.default &&
      button(_("Make it the default"), () => run(() => editor.makeDefault(rules))),
    button(_("Open"), () => run(open)),
    ruleset.kept && button(_("Remove"), remove),
  ];
}
