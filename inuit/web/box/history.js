// The drafts before and after the present one. They outlast a reload, and all tabs share them.

import { EMPTY_BOX } from "./edits.js";

/** @import {Store} from "../shared/store.js" */
/** @import {Draft} from "./types.js" */

/** `run` names the kind of the last change, if more of it are to be one step. @typedef {{past: Draft[], now: Draft, future: Draft[], run: string | null}} Steps */

/** The browser's store is small, and a scribe's queue may need it too. */
const MOST_CHARACTERS = 600_000;

/** @type {Draft} */
export const EMPTY_DRAFT = { box: EMPTY_BOX, frame: null };

export class History {
  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /** @returns {Steps} */
  get steps() {
    return this.store.get("box:history") ?? { past: [], now: EMPTY_DRAFT, future: [], run: null };
  }

  /**
   * @param {Draft} draft
   * @param {string | null} [run] Changes of one run, such as the letters of a name, are one step.
   */
  add(draft, run = null) {
    const { past, now, run: last } = this.steps;
    const text = JSON.stringify(draft);
    if (text === JSON.stringify(now)) return;
    const most = Math.max(1, Math.min(200, Math.floor(MOST_CHARACTERS / text.length)));
    this.keep(run && run === last ? past : [...past, now].slice(-most), draft, [], run);
  }

  /**
   * Puts a draft in the place of the present one, which says the same in another way.
   * @param {Draft} draft
   */
  restate(draft) {
    this.keep(this.steps.past, draft, this.steps.future);
  }

  undo() {
    const { past, now, future } = this.steps;
    if (past.length) this.keep(past.slice(0, -1), past[past.length - 1], [now, ...future]);
  }

  redo() {
    const { past, now, future } = this.steps;
    if (future.length) this.keep([...past, now], future[0], future.slice(1));
  }

  /**
   * @param {Draft[]} past
   * @param {Draft} now
   * @param {Draft[]} future
   * @param {string | null} [run]
   */
  keep(past, now, future, run = null) {
    this.store.set("box:history", { past, now, future, run });
  }
}
