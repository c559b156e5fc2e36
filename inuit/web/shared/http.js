// The back end that is the service, reached with the key of a link.

import { Refusal, Unreachable, untilReleased } from "./backend.js";
import { follow } from "./live.js";
import { _ } from "./words.js";

/** @import {Backend, Follower} from "./backend.js" */
/** @import {Store} from "./store.js" */

const PATIENCE = 20_000;

/** @implements {Backend} */
export class HttpBackend {
  /** Is called when the link turns out not to work. @type {(refusal: Refusal) => void} */
  onRevoked = () => {};

  /**
   * @param {{address: string, key: string, language: string}} link
   * @param {Store} store Through which a browser's tabs share out its connections.
   */
  constructor({ address, key, language }, store) {
    this.address = address;
    // A header cannot hold every character that a mistyped address can.
    const authorization = `Bearer ${key.replace(/[^!-~]/g, "?")}`;
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    this.headers = { authorization, "accept-language": language, "time-zone": timeZone };
    this.store = store;
  }

  /** @param {string} path */
  get(path) {
    return this.request(path).then(contentOf).finally(untilReleased);
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  post(path, body) {
    return this.request(path, { body }).then(contentOf).finally(untilReleased);
  }

  /**
   * @param {string} path
   * @param {Follower} follower
   * @param {AbortSignal} [stop]
   */
  follow(path, follower, stop = new AbortController().signal) {
    return follow(this, path, follower, stop);
  }

  /**
   * @param {string} path
   * @param {{body?: object, method?: string, signal?: AbortSignal}} [options]
   */
  async request(path, { body, method = body ? "POST" : "GET", signal = timeout() } = {}) {
    const isFile = body instanceof Blob;
    const type = isFile ? "application/octet-stream" : "application/json";
    const response = await fetch(`${this.address}api/v1/${path}`, {
      method,
      signal,
      headers: { ...this.headers, "content-type": type },
      body: isFile ? body : JSON.stringify(body),
    }).catch(unreachable);
    if (response.ok) return response;
    if (response.status === 413) throw await tooLarge(response);
    const fault = { message: _("The service has run into an error.") };
    const refused = await response.json().catch(() => (response.status === 500 ? fault : null));
    const isPassing = response.status === 429 || response.status >= 500;
    if (isPassing || !refused?.code) throw new Unreachable(refused?.message);
    const refusal = new Refusal(refused);
    if (refusal.code === "no-link") this.onRevoked(refusal);
    throw refusal;
  }
}

/**
 * A proxy has a limit of its own, and does not answer in JSON.
 * @param {Response} response
 */
async function tooLarge(response) {
  const problem = _("This is too large for the web server in front of inuit. Raise its limit.");
  const ofProxy = { code: "body-too-large", message: problem, problem };
  return new Refusal(
    await response.json().then(
      (it) => (it.code ? it : ofProxy),
      () => ofProxy,
    ),
  );
}

/** Safari 15 has no `AbortSignal.timeout`. */
function timeout() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PATIENCE);
  return controller.signal;
}

/** @param {Response} response */
function contentOf(response) {
  // What the service did not send, such as a network's page for logging in, is no answer.
  if (response.redirected) unreachable();
  const isJson = response.headers.get("content-type")?.startsWith("application/json");
  return (isJson ? response.json() : response.text()).catch(unreachable);
}

/** @returns {never} */
function unreachable() {
  throw new Unreachable();
}
