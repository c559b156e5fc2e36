// A change of a tournament, from the moment at which the organiser sees what she is changing.
//
// It keeps the head of that moment. So if it is sent twice, by a double click or because its answer
// was lost, the service knows the second for a retry. Scribes move the head all the time, and then
// it is sent again at the new one, unless what it rests on has changed.

import { Refusal } from "../shared/backend.js";

/** @import {TournamentView} from "../shared/python.js" */
/** @import {Day} from "./day.js" */

const MOST_TRIES = 20;

export class Change {
  /**
   * @param {Day} day
   * @param {string} route
   * @param {() => unknown} [restsOn] Without it, the change means the same whenever it arrives.
   */
  constructor(day, route, restsOn) {
    this.day = day;
    this.route = route;
    this.restsOn = restsOn;
    this.seen = JSON.stringify(restsOn?.());
    this.head = restsOn && day.tournament?.head;
  }

  /**
   * @param {object} body
   * @returns {Promise<TournamentView>}
   */
  send(body) {
    return this.day.inTurn(() => this.sendNow(body));
  }

  /** @param {object} body */
  async sendNow(body) {
    const { day } = this;
    for (let tries = 1; ; tries += 1) {
      try {
        const head = this.head ?? day.tournament?.head;
        const after = await day.backend.post(`${day.path}/${this.route}`, { ...body, head });
        day.take(after);
        return after;
      } catch (error) {
        const isBehind = error instanceof Refusal && error.code === "head-moved";
        if (!isBehind || tries === MOST_TRIES) throw error;
        await day.load();
        if (JSON.stringify(this.restsOn?.()) !== this.seen) throw error;
        this.head &&= day.tournament?.head;
      }
    }
  }
}
