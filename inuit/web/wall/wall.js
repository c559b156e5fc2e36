// The state of the wall: the tournament, and whose turn it is among the pages.

import { Clock } from "../shared/tournament.js";
import { timeForEach } from "./paging.js";
import { programme, remarkOf } from "./programme.js";

/** @import {SceneView, TournamentView} from "../shared/python.js" */
/** @import {Backend} from "../shared/backend.js" */
/** @import {Part} from "./programme.js" */

export class Wall {
  /** @type {TournamentView | null} */
  tournament = null;
  /** @type {Part[]} */
  parts = [];
  /** How each table's game looks, while boards are shown. @type {Record<string, SceneView>} */
  scenes = {};
  remark = "";
  page = 0;
  shownSince = 0;

  /**
   * @param {Backend} backend
   * @param {string} path
   * @param {() => number} now
   */
  constructor(backend, path, now) {
    this.backend = backend;
    this.path = path;
    this.now = now;
    this.clock = new Clock(now);
  }

  /** Fetches the tournament and any standings to show, and returns its number of events. */
  async load() {
    /** @type {TournamentView} */
    const tournament = await this.backend.get(this.path);
    const isRanked = ["between", "finished"].includes(tournament.moment);
    const standings = isRanked ? await this.backend.get(`${this.path}/standings`) : null;
    const isPlaying = tournament.moment === "playing";
    const scenes = isPlaying ? await this.backend.get(`${this.path}/scenes`) : {};
    const was = this.tournament;
    if (tournament.events < (was?.events ?? 0)) return tournament.events;
    if (tournament.moment !== was?.moment || tournament.latest?.round !== was.latest?.round) {
      Object.assign(this, { page: 0, shownSince: this.now() });
    }
    Object.assign(this, {
      tournament,
      scenes,
      parts: programme(tournament, standings),
      remark: remarkOf(tournament),
    });
    this.clock.set(tournament.seconds_left);
    return tournament.events;
  }

  /**
   * The page whose turn it is.
   * @param {number} count
   */
  pageAmong(count) {
    if (Math.abs(this.now() - this.shownSince) >= timeForEach(count)) {
      Object.assign(this, { page: this.page + 1, shownSince: this.now() });
    }
    this.page %= count;
    return this.page;
  }
}
