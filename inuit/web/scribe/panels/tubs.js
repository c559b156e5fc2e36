// Counting fish: a large catch, the tubs in a sighting, and the result.

import { button, player } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { typedIn } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { savedRow } from "../overview.js";
import { differences, trustTubs } from "../result.js";
import { tubLabel } from "../summary.js";
import { closeButton, form } from "./forms.js";
import { halfTapped } from "./more.js";

/** @import {Tub} from "../../shared/types.js" */
/** @import {Scribe} from "../scribe.js" */
/** @import {Panel} from "./panels.js" */

const TRUST = _("The tubs are right: set the record to them");

/** @type {Panel} */
export function catchPanel(scribe, controls) {
  const submit = (/** @type {Record<string, string>} */ fields) =>
    controls.act(() => scribe.tapCatch(tubIn(fields, 0) ?? [0, 0]));
  return [_("Catch"), form(controls, _("OK"), submit, countFields([_("Catch")], [null], false))];
}

/** @type {Panel} */
export function tubsPanel(scribe, controls) {
  const { names } = scribe.record;
  const submit = (/** @type {Record<string, string>} */ fields) =>
    controls.act(() =>
      scribe.amend({
        tubs: names.map((_name, seat) => tubIn(fields, seat, scribe.sketch.tubs[seat])),
      }),
    );
  const advice = make("p", {}, _("Count the tubs that differ. Leave the others empty."));
  const fields = countFields(names, scribe.draft.line.tubs);
  return [_("Tubs"), form(controls, _("OK"), submit, advice, fields)];
}

/** @type {Panel} */
export function resultPanel(scribe, controls, { differs }) {
  const { names } = scribe.record;
  const declare = () => controls.act(() => scribe.close("result", { tubs: scribe.counted }));
  if (differs) {
    return [
      _("The count differs"),
      make("p", {}, _("Leave the fish in the tubs until this is settled.")),
      ...differenceCards(scribe, scribe.counted),
      button(_("Count again"), () => controls.open({ name: "result" })),
      button(_("Look through the turns"), () => controls.open({ name: "turns" })),
      button(TRUST, () => controls.act(() => trustTubs(scribe, scribe.counted))),
      button(_("Save the count, and leave the difference"), declare),
      closeButton(controls),
    ];
  }
  const submit = (/** @type {Record<string, string>} */ fields) => {
    scribe.counted = names.map((_name, seat) => tubIn(fields, seat) ?? [0, 0]);
    const differs = differences(scribe, scribe.counted).length > 0;
    if (differs) controls.open({ name: "result", differs });
    else declare();
  };
  const advice = make("p", {}, _("Count the fish that are really in each tub."));
  const fields = countFields(names, scribe.counted);
  const counting = form(controls, _("Save"), submit, halfTapped(scribe), advice, fields);
  counting.addEventListener("input", () => {
    scribe.counted = names.map((_name, seat) => tubIn(typedIn(counting), seat));
  });
  return [_("Result"), counting];
}

/** @type {Panel} */
export function disputePanel(scribe, controls) {
  const { rows } = scribe.overview;
  const result = scribe.record.entries.find((entry) => entry.line.kind === "result");
  if (!result) return [_("Result"), closeButton(controls)];
  const { tubs } = result.line;
  const isLast = rows[rows.length - 1].id === result.id;
  const countAgain = () => {
    controls.act(() => scribe.writer.remove(savedRow(result)));
    scribe.counted = tubs;
    controls.open({ name: "result" });
  };
  const trust = () => controls.act(() => trustTubs(scribe, tubs, result));
  return [
    _("The count differs"),
    ...(tubs.length ? differenceCards(scribe, tubs) : [make("p", {}, result.say)]),
    isLast && button(_("Count again"), countAgain),
    button(_("Look through the turns"), () => controls.open({ name: "turns" })),
    isLast && tubs.length > 0 && button(TRUST, trust),
    closeButton(controls),
  ];
}

/**
 * @param {Scribe} scribe
 * @param {(Tub | null)[]} tubs
 */
function differenceCards(scribe, tubs) {
  return differences(scribe, tubs).map(({ seat, counted, tapped }) =>
    make(
      "div",
      { class: "line" },
      make("b", {}, ...player(scribe.record.names, seat)),
      make("span", {}, _("Counted: {fish}", { fish: tubLabel(counted) })),
      make("span", {}, _("Tapped: {fish}", { fish: tubLabel(tapped) })),
    ),
  );
}

/**
 * @param {string[]} names
 * @param {(Tub | null)[]} tubs
 */
function countFields(names, tubs, arePlayers = true) {
  const sizes = [_("Big fish"), _("Small fish")];
  const rows = names.flatMap((name, seat) => [
    make("span", {}, ...(arePlayers ? player(names, seat) : [])),
    ...sizes.map((size, kind) =>
      make("input", {
        name: `${kind ? "small" : "big"}${seat}`,
        value: tubs[seat]?.[kind],
        "aria-label": `${name}: ${size}`,
        ...{ type: "number", inputmode: "numeric", min: 0, max: 999 },
      }),
    ),
  ]);
  const headings = ["", ...sizes].map((size) => make("small", {}, size));
  return make("div", { class: "counts" }, ...headings, ...rows);
}

/**
 * @param {Record<string, string>} fields
 * @param {number} seat
 * @param {Tub} [otherwise] What an empty field beside a filled one stands for.
 * @returns {Tub | null} Null if both of its fields are empty.
 */
function tubIn(fields, seat, otherwise = [0, 0]) {
  const [big, small] = [fields[`big${seat}`], fields[`small${seat}`]];
  return big || small ? [Number(big || otherwise[0]), Number(small || otherwise[1])] : null;
}
