// How rosters are read: their sheets and columns to choose, and the children to tick.

import { make } from "../../shared/dom.js";
import { hint, labelled, named, paragraphs, row, select, tick } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";

/** @import {RosterPreviewView} from "../../shared/python.js" */
/** @import {Opening} from "../opening.js" */

/** @typedef {(change: () => unknown) => void} Act */

const ROLES = [
  ["-", _("Not used")],
  ["name", _("Name")],
  ["last-first", _("Name, with the last name first")],
  ["first", _("First name")],
  ["last", _("Last name")],
  ["class", _("Class")],
  ["group", _("Age group")],
];
const ENCODINGS = [
  ["", _("Let inuit find out")],
  ["windows-1252", "Windows"],
  ["mac-roman", "Mac"],
  ["cp850", "MS-DOS"],
];

/**
 * @param {Opening} opening
 * @param {RosterPreviewView} preview
 * @param {Act} act
 */
export function previewOf(opening, preview, act) {
  const { files, children, left_out, warnings, problem } = preview;
  const encode = (/** @type {string} */ it) => act(() => opening.setEncoding(it));
  const unticked = new Set(opening.unticked);
  const ticks = children.map((child, at) => {
    const details = [child.class, child.group].flatMap((it) => (it ? ` · ${it}` : []));
    const checked = !unticked.has(at + 1);
    const label = [`${at + 1}. `, named(child.name), ...details];
    return make(
      "li",
      {},
      tick(label, { checked }, (is) => act(() => opening.tick(at + 1, is))),
    );
  });
  return [
    problem && make("p", { class: "warning", role: "alert" }, problem),
    ...files.map((file, at) => fileOf(opening, file, at, act)),
    (opening.encoding || files.some((it) => it.encoding)) &&
      row(
        labelled(
          _("If letters look wrong: the file comes from"),
          select(ENCODINGS, opening.encoding, encode, { id: "encoding" }),
        ),
      ),
    ...warnings.map((it) => make("p", { class: "warning" }, it)),
    ticks.length > 0 && hint(_("Untick anyone who is not to be entered.")),
    ticks.length > 0 && make("ol", { class: "ticks" }, ...ticks),
    left_out.length > 0 &&
      make(
        "details",
        {},
        make("summary", {}, _("Rows that were left out")),
        ...paragraphs(left_out),
      ),
  ];
}

/**
 * @param {Opening} opening
 * @param {RosterPreviewView["files"][0]} file
 * @param {number} place
 * @param {Act} act
 */
function fileOf(opening, { source, sheets, chosen_sheets, columns }, place, act) {
  const sheetTicks = sheets.map((sheet, at) => {
    const attributes = { id: `sheet-${place}-${at}`, checked: chosen_sheets.includes(sheet) };
    return tick(sheet, attributes, (is) => act(() => opening.setSheet(sheet, is)));
  });
  const items = columns.map(({ column, heading, examples, role }, at) => {
    if (!heading && !examples.length) return null;
    const choose = (/** @type {string} */ it) => act(() => opening.setRole(place, at, it));
    const title = [_("Column {letter}", { letter: column }), heading].filter(Boolean).join(": ");
    const list = select(ROLES, role, choose, { id: `column-${place}-${at}` });
    const cells = examples.map((it) => make("small", {}, it));
    return make("li", { class: role !== "-" && "used" }, labelled(title, list), ...cells);
  });
  return make(
    "div",
    { class: "stack" },
    make("h3", {}, source),
    sheets.length > 1 && row(make("span", {}, _("Sheets:")), ...sheetTicks),
    columns.length > 0 && make("ul", { class: "columns" }, ...items),
  );
}
