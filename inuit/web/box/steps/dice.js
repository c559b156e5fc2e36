// The faces of the dice, and the pictures of the edition.

import { button } from "../../shared/controls.js";
import { DICE, dieKeys, faceLabel, faceOf, readFace, writeFace } from "../../shared/dice.js";
import { drawInto, make } from "../../shared/dom.js";
import { card, hint, row } from "../../shared/fields.js";
import { icon, showSymbols } from "../../shared/pictures.js";
import { _ } from "../../shared/words.js";
import { withBlankDice } from "../edits.js";

/** @import {Die} from "../../shared/types.js" */
/** @import {Controls, Step} from "../view.js" */

const DOTS = [0, 1, 2, 3, 4, 5, 6];
/** Each choice of a picture, with its drawing and its label. */
const SYMBOLS = {
  figure: [
    ["face", "sign-face", _("Inuit")],
    ["bear", "sign-bear", _("Bears")],
  ],
  choice: [
    ["question mark", "sign-question", _("Question mark")],
    ["star", "sign-star", _("Star")],
  ],
};

/** @type {Step} */
export function diceStep(controls) {
  const { editor } = controls;
  const [pictures, faces, keys] = ["pictures", "faces", "keys"].map((id) =>
    make("div", { id, class: "stack" }),
  );
  const draw = () => {
    const { box, dice, slot } = editor;
    showSymbols(box.symbols.figure, box.symbols.choice);
    drawInto(pictures, box.symbols, () => symbolRows(controls));
    drawInto(faces, [dice, slot, box.symbols, box.play], () => faceRows(controls));
    drawInto(keys, [slot?.[0], box.symbols], () => (slot ? keysFor(controls, slot[0]) : []));
  };
  const dice = card(_("The faces"), make("div", { class: "ways" }, faces, keys));
  return { content: [card(_("What your box shows"), pictures), dice], draw };
}

/** @param {Controls} controls */
function symbolRows({ editor, act }) {
  const groups = /** @type {const} */ (["figure", "choice"]).map((kind) => {
    const buttons = SYMBOLS[kind].map(([value, drawing, label]) => {
      const choose = () =>
        editor.edit({ ...editor.box, symbols: { ...editor.box.symbols, [kind]: value } });
      return button([icon(drawing), label], () => act(choose), {
        "aria-pressed": String(editor.box.symbols[kind] === value),
      });
    });
    return row(kind === "figure" ? _("The figures:") : _("For a free choice:"), ...buttons);
  });
  return [make("div", { class: "ways" }, ...groups)];
}

/** @param {Controls} controls */
function faceRows(controls) {
  const { editor, act } = controls;
  const { dice } = editor;
  const edit = (/** @type {typeof withBlankDice} */ change) => () =>
    act(() => {
      editor.chosenSlot = null;
      editor.edit(change(editor.box));
    });
  const shown = /** @type {const} */ (["white", "blue"]).filter((die) => dice?.[die].length);
  const rows = shown.map((die) => {
    const slots =
      dice?.[die].map((face, number) => slotButton(controls, [die, number], face)) ?? [];
    return make(
      "div",
      { class: `stack ${die}`, role: "group", "aria-label": DICE[die] },
      make("h3", {}, DICE[die]),
      row(...slots),
    );
  });
  if (!dice?.seen) {
    const enter = button(_("Enter the faces of my dice"), edit(withBlankDice), { class: "main" });
    return [
      hint(
        _("These faces are only a guess. With your own, a roll that they cannot show is queried."),
      ),
      ...rows,
      row(enter),
    ];
  }
  const guess = button(
    _("Use inuit's guess instead"),
    edit((box) => ({ ...box, dice: null })),
  );
  const lacksBlue = !dice.blue.length && editor.box.play !== "beginner";
  const blue = Array(6).fill(null);
  const addBlue =
    lacksBlue &&
    button(
      _("Add the blue die"),
      edit((box) => ({ ...box, dice: { ...dice, blue } })),
    );
  return [...rows, row(addBlue, guess)];
}

/**
 * @param {Controls} controls
 * @param {[Die, number]} slot
 * @param {string | null} written
 */
function slotButton({ editor, act }, slot, written) {
  const face = written === null ? null : readFace(written);
  const attributes = {
    class: "slot",
    "data-slot": written ?? "",
    disabled: !editor.dice?.seen,
    "aria-pressed": String(String(editor.slot) === String(slot)),
    "aria-label": `${slot[1] + 1}: ${face ? faceLabel(face) : _("not entered yet")}`,
  };
  return button(
    face ? faceOf(face, slot[0]) : "",
    () => act(() => Object.assign(editor, { chosenSlot: slot })),
    attributes,
  );
}

/**
 * @param {Controls} controls
 * @param {Die} die
 */
function keysFor({ editor, act }, die) {
  const text =
    die === "white"
      ? _("Tap what each face of the white die shows: its picture, with its number of dots.")
      : _("Tap what each face of the blue die shows.");
  return [
    make("p", {}, text),
    dieKeys(
      die,
      DOTS,
      (face) => act(() => editor.enterFace(writeFace(face, die))),
      () => true,
    ),
  ];
}
