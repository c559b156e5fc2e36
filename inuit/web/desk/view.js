// Draws the desk: its heading, the steps of the day, what is next, and the step that is shown.

import { byId, drawInto, make } from "../shared/dom.js";
import { link, select } from "../shared/fields.js";
import { addressOfPage } from "../shared/page.js";
import { _ } from "../shared/words.js";
import { roundIn, tableIn } from "./day.js";
import { stepsOf } from "./steps.js";
import { awardsView } from "./views/awards.js";
import { checkInView } from "./views/check-in.js";
import { diceView } from "./views/dice.js";
import { gamesView } from "./views/games.js";
import { historyView } from "./views/history.js";
import { keepingView } from "./views/keeping.js";
import { linksView } from "./views/links.js";
import { drawNext } from "./views/next.js";
import { openingView } from "./views/opening.js";
import { publishingView } from "./views/publishing.js";
import { rosterView } from "./views/roster.js";
import { roundView } from "./views/round.js";
import { seasonView } from "./views/season.js";
import { sheetView } from "./views/sheet.js";
import { standingsView } from "./views/standings.js";

/** @import {Child} from "../shared/dom.js" */
/** @import {Desk, Place} from "./desk.js" */

/**
 * How a view changes the state.
 * @typedef {object} Controls
 * @property {Desk} desk
 * @property {() => void} draw
 * @property {(place: Partial<Place>) => string} addressOf
 * @property {(place: Partial<Place>) => void} go
 * @property {(message?: string | void) => void} done Says what was done, and fetches what came of it.
 * @property {(action: () => Promise<string | void>) => Promise<void>} run Does something, or says why not.
 */

/**
 * Makes a step's elements once. `draw` then keeps them up to date.
 * @typedef {(controls: Controls) => {content: Child[], draw?: () => void}} StepView
 */

/** @type {Record<string, StepView>} */
const VIEWS = {
  new: openingView,
  games: gamesView,
  links: linksView,
  keeping: keepingView,
  roster: rosterView,
  "check-in": checkInView,
  awards: awardsView,
  standings: standingsView,
  history: historyView,
  season: seasonView,
  dice: diceView,
  publishing: publishingView,
};

/** @type {ReturnType<StepView> | null} */
let shown = null;

/** @param {Controls} controls */
export function drawDesk(controls) {
  const { desk } = controls;
  const isReady = !desk.day || Boolean(desk.day.tournament);
  drawHeading(controls);
  drawSteps(controls);
  drawNext(controls);
  drawInto(byId("step"), [desk.place, isReady], () => {
    const ofRound = tableIn(desk.step) ? sheetView : roundView;
    const view = roundIn(desk.step) ? ofRound : VIEWS[desk.step];
    shown = isReady ? view(controls) : null;
    return shown?.content ?? [];
  });
  shown?.draw?.();
}

/** @param {Controls} controls */
function drawHeading({ desk, go }) {
  const { tournaments, day, title, isConnected } = desk;
  drawInto(byId("title"), title, () => [title]);
  drawInto(byId("connection"), isConnected, () => [
    !isConnected && _("No connection. Nothing can be saved until it is back."),
  ]);
  drawInto(byId("choosing"), [desk.options, day?.id], () => {
    if (tournaments.length < (day ? 2 : 1)) return [];
    const choose = (/** @type {string} */ tournament) => go({ tournament, step: "" });
    const none = day ? [] : [["", _("Choose a tournament...")]];
    const attributes = { id: "tournaments", "aria-label": _("Tournament") };
    return [select([...none, ...desk.options], day?.id ?? "", choose, attributes)];
  });
}

/** @param {Controls} controls */
function drawSteps({ desk, addressOf }) {
  const tournament = desk.day?.tournament;
  const steps = tournament ? stepsOf(tournament) : [];
  drawInto(byId("steps"), [steps, desk.place], () => {
    const item = (/** @type {string} */ step, /** @type {string} */ title, isDone = false) => {
      const current = step === desk.step && "page";
      const attributes = { "aria-current": current, class: isDone && "done" };
      return make("li", {}, link(title, addressOf({ step }), attributes));
    };
    return [
      tournament && make("ol", {}, ...steps.map((it) => item(it.step, it.title, it.isDone))),
      make(
        "ul",
        {},
        tournament && item("standings", _("Standings")),
        item("links", _("Phones and wall")),
        tournament && item("history", _("History")),
        item("keeping", _("Saving and erasing")),
      ),
      make(
        "ul",
        {},
        tournament && item("season", _("Season")),
        item("dice", _("Dice and catches")),
        tournament && item("publishing", _("Publishing")),
      ),
      make(
        "ul",
        {},
        item("new", _("New tournament")),
        item("games", _("Single games")),
        make("li", {}, link(_("Study and teach"), addressOfPage("study"))),
        make("li", {}, link(_("Your own box"), addressOfPage("box"))),
      ),
    ];
  });
}
