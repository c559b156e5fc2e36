// What the desk asks of several days at once: which days, how they count, and the latest answer.

import { whyNot } from "../shared/backend.js";

/** @import {Store} from "../shared/store.js" */
/** @import {ListedTournamentView} from "../shared/python.js" */

/** @typedef {{days: string[], best: string, names: string, title: string, wholeStore: boolean}} Choices */

/** @type {Choices} */
const USUAL = { days: [], best: "", names: "short", title: "", wholeStore: false };

/** What was chosen stays over a reload, and is the same for the season, the dice and publishing. */
export class AcrossDays {
  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    /** @type {Choices} */
    this.choices = { ...USUAL, ...store.get("desk:across") };
  }

  /** @param {Partial<Choices>} changes */
  choose(changes) {
    this.choices = { ...this.choices, ...changes };
    this.store.set("desk:across", this.choices);
  }

  /**
   * Chooses a tournament that is turned to, with the days that are tied to it. If none of those was
   * chosen, it is of another season, and the choice begins anew. Only hiding all names lasts even then.
   * @param {string} id
   * @param {ListedTournamentView[]} tournaments
   */
  turnTo(id, tournaments) {
    const { days, names } = this.choices;
    if (days.includes(id)) return;
    const tied = new Set([id]);
    for (const day of tied) {
      const near = tournaments.filter((it) => it.id === day || it.tied_to.includes(day));
      for (const it of near.flatMap((one) => [one.id, ...one.tied_to])) tied.add(it);
    }
    const goesOn = days.some((it) => tied.has(it));
    const anew = { ...USUAL, days: [...tied], ...(names === "none" && { names }) };
    this.choose(goesOn ? { days: [...new Set([...days, ...tied])] } : anew);
  }

  /**
   * @param {string} id
   * @param {boolean} isTicked
   */
  tick(id, isTicked) {
    this.choose({
      days: [...this.choices.days.filter((it) => it !== id), ...(isTicked ? [id] : [])],
    });
  }

  /**
   * The chosen days that there are, oldest first.
   * @param {ListedTournamentView[]} tournaments Newest first.
   */
  daysAmong(tournaments) {
    return inOrder(tournaments).filter((it) => this.choices.days.includes(it.id));
  }

  /**
   * The query for a season or a site; null while no day is chosen.
   * @param {ListedTournamentView[]} tournaments
   */
  seasonQuery(tournaments) {
    const days = this.daysAmong(tournaments);
    const { best } = this.choices;
    const counted = best && Number(best) < days.length ? [["best", best]] : [];
    const query = new URLSearchParams([...days.map((it) => ["day", it.id]), ...counted]);
    return days.length ? String(query) : null;
  }

  /** @param {ListedTournamentView[]} tournaments */
  siteQuery(tournaments) {
    const [days, { names, title }] = [this.seasonQuery(tournaments), this.choices];
    return days && `${days}&${new URLSearchParams({ names, title })}`;
  }

  /**
   * The query for statistics and tables. An empty one means the whole store.
   * @param {ListedTournamentView[]} tournaments
   */
  gamesQuery(tournaments) {
    if (this.choices.wholeStore || !tournaments.length) return "";
    return (
      this.daysAmong(tournaments)
        .map((it) => `record=${it.id}`)
        .join("&") || null
    );
  }
}

/** @param {ListedTournamentView[]} tournaments Newest first. */
export function inOrder(tournaments) {
  return [...tournaments].reverse().sort((one, other) => one.opened.localeCompare(other.opened));
}

/**
 * Holds the answer to a request whose path keeps changing, and drops those for earlier paths.
 * @template Answer
 */
export class Inquiry {
  /** @type {Answer | null} */
  answer = null;
  /** @type {string | null} */
  problem = null;
  /** @type {string | null} */
  path = null;
  version = "";
  asked = 0;

  /** @param {(path: string) => Promise<Answer>} get */
  constructor(get) {
    this.get = get;
  }

  /**
   * Asks, unless that was asked already. Returns whether an answer or a problem has come.
   * @param {string | null} path
   * @param {string} version Changes when the same question may have another answer.
   */
  async ask(path, version) {
    if (path === this.path && version === this.version) return false;
    if (path !== this.path) Object.assign(this, { answer: null, problem: null });
    Object.assign(this, { path, version });
    const own = ++this.asked;
    if (path === null) return false;
    const outcome = await this.get(path).then(
      (answer) => ({ answer, problem: null }),
      (error) => ({ answer: null, problem: whyNot(error) }),
    );
    if (own === this.asked) Object.assign(this, outcome);
    return own === this.asked;
  }

  /** Makes the next `ask` send its request even if nothing has changed. */
  expire() {
    this.version = "expired";
  }
}
