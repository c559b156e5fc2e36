// The standings of several days, and the children of whom it is not clear who they are.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { card, hint, named, row } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { openPrintout } from "../files.js";
import { historyPanel, sendAnswer } from "../panels/season.js";
import { answerTo, dayPicker, warnings } from "./across.js";
import { rankingTable } from "./standings.js";

/** @import {DoubtView, SeasonView} from "../../shared/python.js" */
/** @import {StepView} from "../view.js" */

/** @type {StepView} */
export function seasonView(controls) {
  const { desk, run } = controls;
  const picker = dayPicker(controls, true);
  const path = () => {
    const query = desk.across.seasonQuery(desk.tournaments);
    return query && `season?${query}`;
  };
  const print = () =>
    run(() =>
      openPrintout(_("Season"), `season/printout?${desk.across.seasonQuery(desk.tournaments)}`),
    );
  /** @type {() => void} */
  const again = () => answer.again();
  const answer = answerTo(controls, path, (/** @type {SeasonView} */ season) => [
    ...warnings(season.warnings),
    season.days.length < 2 &&
      hint(
        _(
          'A season has several days. Tick them, or open the next under "New tournament" and carry the children over.',
        ),
      ),
    season.doubts.length > 0 &&
      make(
        "section",
        { id: "doubts", class: "stack doubts" },
        make("h3", {}, _("These count as different children until you say who they are:")),
        ...season.doubts.map((it) => question(season, it)),
      ),
    hint(_("Click a name for the child's history, or to put right who she is.")),
    ...season.tables.flatMap(({ title, children, rows }) =>
      rankingTable(title, rows, (at) =>
        run(() => historyPanel(controls, `${path()}`, children[at], again)),
      ),
    ),
    ...season.key.map(hint),
    row(button(_("Print the season"), print)),
  ]);

  /**
   * @param {SeasonView} season
   * @param {DoubtView} doubt
   * @returns {Element}
   */
  function question(season, { day, entrant, other_day, choices, question: text }) {
    const settle = (/** @type {number | null} */ other) => () =>
      run(() =>
        sendAnswer(controls, season, { day, entrant, others: { [other_day]: other } }, again),
      );
    const answers = choices.map((it) => button(named(it.label), settle(it.entrant)));
    return make(
      "div",
      { class: "stack", role: "group", "aria-label": text },
      make("p", {}, text),
      row(...answers, button(_("Nobody"), settle(null))),
    );
  }

  const draw = () => {
    picker.draw();
    answer.draw();
  };
  return { content: [card(_("Season"), picker.element, answer.element)], draw };
}
