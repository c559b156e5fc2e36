// The back end that is a worker. Its store lies in the browser, as texts under keys.
//
// Each tab has a worker of its own. So a request goes with the texts if they have changed, and is
// made again if another tab changed them before the answer came.

import { coalesced, oneAtATime, Refusal, Unreachable, untilReleased } from "../shared/backend.js";
import { _ } from "../shared/words.js";

/** @import {Backend, Follower} from "../shared/backend.js" */
/** @import {Store} from "../shared/store.js" */
/** @import {Answer} from "./engine.js" */

const KEPT = "kept:";

/** @implements {Backend} */
export class WorkerBackend {
  /** The texts as the worker has them, or null if that is not known. @type {string | null} */
  known = "{}";
  inTurn = oneAtATime();

  /**
   * @param {(request: object) => Promise<Answer>} ask
   * @param {Store} store
   * @param {string} language
   */
  constructor(ask, store, language) {
    this.ask = ask;
    this.store = store;
    this.language = language;
  }

  /** @param {string} path */
  get(path) {
    const request = { method: "GET", path, body: "" };
    return this.inTurn(() => this.request(request)).finally(untilReleased);
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  post(path, body) {
    const request = { method: "POST", path, body: JSON.stringify(body) };
    return this.inTurn(() => this.request(request)).finally(untilReleased);
  }

  /**
   * Only another tab can bring news.
   * @param {string} _path
   * @param {Follower} follower
   * @param {AbortSignal} [stop]
   */
  async follow(_path, follower, stop) {
    const load = coalesced(() => follower.load());
    addEventListener("storage", ({ key }) => key?.includes(KEPT) && load(), { signal: stop });
    await follower.load();
  }

  /**
   * @param {object} request
   * @returns {Promise<any>}
   */
  async request(request) {
    const before = this.kept();
    const kept = before === this.known ? null : JSON.parse(before);
    this.known = null;
    const { kind, text, changes } = await this.ask({ ...request, kept, language: this.language });
    if (kind === "error") throw new Error(text);
    if (Object.keys(changes).length === 0) this.known = before;
    else if (this.kept() === before) this.keep(changes);
    else return this.request(request);
    if (kind === "refused") throw new Refusal(JSON.parse(text));
    return kind === "json" ? JSON.parse(text) : text;
  }

  /** @param {Answer["changes"]} changes */
  keep(changes) {
    for (const [key, text] of Object.entries(changes)) {
      if (text === null) this.store.remove(KEPT + key);
      else if (!this.store.share(KEPT + key, text)) {
        throw new Unreachable(
          _(
            "This browser has no room for that, or may keep nothing. On the start page, save and remove what is old.",
          ),
        );
      }
    }
    this.known = this.kept();
  }

  kept() {
    const keys = this.store.keys(KEPT).sort();
    return JSON.stringify(
      Object.fromEntries(keys.map((it) => [it.slice(KEPT.length), this.store.get(it)])),
    );
  }
}
