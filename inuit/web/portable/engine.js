// Starts the worker, shows how far it is, and says so if it cannot start.

import { byId, make } from "../shared/dom.js";
import { _ } from "../shared/words.js";

/** @typedef {{kind: string, text: string, changes: Record<string, string | null>}} Answer */

/**
 * Gives a function that asks the worker, one request at a time. Until it is ready, requests wait.
 * @returns {(request: object) => Promise<Answer>}
 */
export function startEngine() {
  const bar = make("progress", { value: 0.1, "aria-labelledby": "starting-label" });
  const label = make("span", { id: "starting-label" }, _("inuit is starting..."));
  const banner = make("aside", { id: "starting", role: "status" }, label, bar);
  document.body.prepend(banner);
  /** @type {(answer: Answer) => void} */
  let deliver = () => {};

  /**
   * @param {string} message
   * @param {string} [detail]
   */
  function giveUp(message, detail) {
    banner.classList.add("failed");
    banner.replaceChildren(make("p", { role: "alert" }, message), make("small", {}, detail));
  }
  const cannotStart = (/** @type {string} */ detail) =>
    giveUp(
      _(
        "inuit cannot start. This browser may be too old, or the file damaged. Try a current Chrome, Edge, Firefox or Safari, or copy the file again.",
      ),
      detail,
    );

  const started = wholeFile().then(() => {
    if (!byId("end-of-file")) {
      giveUp(_("This file is cut off. Copy it again, and wait until that is finished."));
      return new Promise(() => {});
    }
    const source = JSON.parse(byId("site").textContent ?? "").worker;
    // From a file, Chromium starts a module as a worker only from an address that holds it.
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, {
      type: "module",
    });
    worker.onerror = (event) => cannotStart(event.message);
    worker.onmessage = ({ data }) => {
      if ("failure" in data) cannotStart(data.failure);
      else if (data.progress === 1) banner.remove();
      else if (data.progress) bar.setAttribute("value", data.progress);
      else deliver(data);
    };
    worker.postMessage({ engine: byId("engine").textContent });
    byId("engine").remove();
    return worker;
  });

  return async (request) => {
    (await started).postMessage(request);
    return new Promise((resolve) => {
      deliver = resolve;
    });
  };
}

function wholeFile() {
  return new Promise((resolve) => {
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
    else resolve(null);
  });
}
