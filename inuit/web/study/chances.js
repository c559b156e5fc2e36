// Each player's chance of winning at the frame on the screen, asked of Python as one steps and plays.

import { Refusal, Unreachable } from "../shared/backend.js";

/** @import {Study} from "./study.js" */
/** @import {EstimateView} from "../shared/python.js" */

export class LiveChances {
  /** The last answer, by seat. It is empty if there is none to show. @type {EstimateView[]} */
  estimates = [];
  answered = "";
  isAsking = false;
  /** Whether the last question did not get through, so that it is worth asking again. */
  isCutOff = false;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
  }

  get wanted() {
    return JSON.stringify([this.study.view.digest, this.study.moment]);
  }

  /** Whether `estimates` are those of the frame on the screen. */
  get isCurrent() {
    return this.answered === this.wanted;
  }

  /**
   * Asks until the answer fits the screen. One request runs at a time, so frames that are only
   * passed cost nothing. A failure counts as an answer without chances.
   */
  async update() {
    if (this.isAsking || this.isCurrent) return;
    [this.isAsking, this.isCutOff] = [true, false];
    const { study, wanted } = this;
    try {
      this.estimates = await study.post("chances", study.moment);
    } catch (error) {
      [this.estimates, this.isCutOff] = [[], error instanceof Unreachable];
      if (!(error instanceof Refusal || this.isCutOff)) throw error;
    } finally {
      [this.answered, this.isAsking] = [wanted, false];
    }
    await this.update();
  }
}
