// The state of the desk: which tournament and step it shows, and who sits at it.

import { AcrossDays } from "./across.js";
import { changeOf } from "./change.js";
import { Day, roundIn } from "./day.js";
import { Slips } from "./slips.js";
import { nextStep } from "./steps.js";

/** @import {Backend} from "../shared/backend.js" */
/** @import {KnownRulesetView, ListedTournamentView} from "../shared/python.js" */
/** @import {Send} from "./change.js" */
/** @import {Store} from "../shared/store.js" */

/** What the address holds, so that a reload shows the same. @typedef {{tournament: string, step: string}} Place */

/** The steps that need no tournament. */
const ANY_TIME = ["new", "games", "links", "keeping", "dice"];
const WITH_RULES = ["new", "games"];
const WITH_ALL_DAYS = ["new", "season", "dice", "publishing"];
const OF_A_DAY = ["roster", "check-in", "awards", "standings", "history", "season", "publishing"];

export class Desk {
  /** @type {ListedTournamentView[]} */
  tournaments = [];
  /** @type {KnownRulesetView[]} */
  rulesets = [];
  /** @type {Day | null} */
  day = null;
  /** @type {Slips | null} */
  slips = null;
  step = "";
  /** The number of the desk's own link. */
  link = 0;
  address = { url: "", is_local: false };
  isConnected = true;

  /**
   * @param {Backend} backend
   * @param {Store} store
   * @param {Store} tabStore What only this tab keeps.
   * @param {() => number} now
   */
  constructor(backend, store, tabStore, now) {
    this.backend = backend;
    this.store = store;
    this.tabStore = tabStore;
    this.now = now;
    this.across = new AcrossDays(store);
  }

  /** The name that goes on each change. @returns {string} */
  get by() {
    return this.store.get("desk:by") ?? "";
  }

  set by(name) {
    this.store.set("desk:by", name || null);
  }

  /** @returns {Place} */
  get place() {
    return { tournament: this.day?.id ?? "", step: this.step };
  }

  /** Each tournament's id and label, to choose from. */
  get options() {
    return this.tournaments.map((it) => [it.id, `${it.title ?? it.tournament}, ${it.date}`]);
  }

  get title() {
    const listed = this.tournaments.find((it) => it.id === this.day?.id);
    return this.day?.tournament?.title ?? listed?.tournament ?? "inuit";
  }

  async start() {
    const { backend } = this;
    const [link, address] = await Promise.all([backend.get("me"), backend.get("address")]);
    Object.assign(this, { link: link.number, address });
    await this.listTournaments();
  }

  async listTournaments() {
    this.tournaments = (await this.backend.get("tournaments?limit=500")).items;
  }

  /**
   * Turns to a place. With no tournament, that is the one last shown; with no step, the next.
   * @param {Partial<Place>} place
   */
  go({ tournament, step = "" }) {
    const known = [tournament, this.day?.id, this.store.get("desk:tournament")];
    const id = known.find((it) => this.tournaments.some((listed) => listed.id === it));
    const wanted = id ?? this.tournaments[0]?.id;
    if (wanted && wanted !== this.day?.id) {
      this.day = new Day(this.backend, wanted, this.now);
      this.slips = new Slips(this.tabStore, this.store, wanted);
      this.store.set("desk:tournament", wanted);
      this.across.turnTo(wanted, this.tournaments);
    }
    this.step = step;
    this.settle();
  }

  /** If the step does not exist, as when its round was taken back, turns to the day's next. */
  settle() {
    const { step, day } = this;
    const { tournament } = day ?? {};
    const isRound = roundIn(step) > 0 && roundIn(step) <= (tournament?.outline.length ?? 0);
    if (!day && !ANY_TIME.includes(step)) this.step = "new";
    if (tournament && !isRound && ![...ANY_TIME, ...OF_A_DAY].includes(step)) {
      this.step = nextStep(tournament).step;
    }
    day?.turnTo(this.step);
  }

  /** Fetches all that the step shows, and returns the tournament's number of events. */
  async load() {
    const { day, step } = this;
    const events = (await day?.load()) ?? 0;
    this.settle();
    if (this.step !== step) await this.day?.load();
    if (WITH_ALL_DAYS.includes(this.step)) await this.listTournaments();
    if (WITH_RULES.includes(this.step)) this.rulesets = await this.backend.get("rulesets");
    return events;
  }

  /**
   * Begins a change of something that is shown.
   * @template Shown
   * @param {Shown} shown
   * @param {() => Shown | null | undefined} look Gives the same, as the day has it now.
   * @returns {Send<Shown>}
   */
  change(shown, look) {
    const send = changeOf(/** @type {Day} */ (this.day), shown, look);
    return (route, body, restsOn) => send(route, { by: this.by || null, ...body }, restsOn);
  }
}
