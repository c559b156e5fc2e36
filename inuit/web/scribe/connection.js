// A back end that remembers whether the service could be reached the last time.

import { Unreachable } from "../shared/backend.js";

/** @import {Backend} from "../shared/backend.js" */

export class Connection {
  /** @type {Unreachable | null} */
  failure = null;

  /** @param {Backend} backend */
  constructor(backend) {
    this.backend = backend;
  }

  /** @param {string} path */
  get(path) {
    return this.noted(this.backend.get(path));
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  post(path, body) {
    return this.noted(this.backend.post(path, body));
  }

  /** @param {Promise<any>} answer */
  async noted(answer) {
    try {
      const content = await answer;
      this.failure = null;
      return content;
    } catch (error) {
      this.failure = error instanceof Unreachable ? error : null;
      throw error;
    }
  }
}
