// The lessons that this browser keeps, so that work outlasts a reload.

/** @import {Store} from "../shared/store.js" */
/** @import {StudyView, Tool} from "./types.js" */

/**
 * @typedef {object} Kept
 * @property {string} title
 * @property {string} lesson
 * @property {string} digest
 * @property {string | null} saved The digest that it had when it last came from a file or went to one.
 * @property {string | null} copied The digest of the file or the game that it was made from, if any.
 * @property {number} turns
 * @property {number} used
 */

/** @typedef {"file" | "browser" | null} Source Where else it is. A stored game of a service is in a file. */

/** Unsaved work is kept for good. Of other lessons only the latest are, as a browser has little room. */
const [MOST_ONLY_LOOKED_AT, MOST_SAVED] = [3, 10];

/** @param {Kept} kept */
const isUntouched = ({ digest, copied }) => digest === copied;

export class KeptLessons {
  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /** The latest first. */
  all() {
    const ids = this.store.keys("lesson:").map((key) => key.slice("lesson:".length));
    const kept = ids.flatMap((id) => {
      const it = this.get(id);
      return it ? { ...it, id } : [];
    });
    return kept.sort((one, other) => other.used - one.used);
  }

  /**
   * @param {string} id
   * @returns {Kept | null}
   */
  get(id) {
    return this.store.get(`lesson:${id}`);
  }

  /**
   * Returns the lesson's id. No other lesson with unsaved work is touched.
   * @param {StudyView} view
   * @param {Source} source
   */
  add(view, source) {
    const twin = this.all().find((it) => it.digest === view.digest);
    const others = this.all().filter((it) => it.id !== twin?.id);
    const saved = others.filter((it) => it.saved === it.digest && !isUntouched(it));
    const old = [
      ...others.filter(isUntouched).slice(MOST_ONLY_LOOKED_AT - 1),
      ...saved.slice(MOST_SAVED),
    ];
    for (const it of old) this.remove(it.id);
    const id = twin?.id ?? Math.random().toString(36).slice(2, 10);
    const copied = twin ? twin.copied : source && view.digest;
    this.put(id, view, { copied, ...(source === "file" && { saved: view.digest }) });
    return id;
  }

  /**
   * Whether work was done on another lesson of this one's title, which may be looked for in it.
   * @param {string} id
   */
  hasEarlierWork(id) {
    const title = this.get(id)?.title;
    return this.all().some((it) => it.id !== id && it.title === title && !isUntouched(it));
  }

  /**
   * @param {string} id
   * @param {StudyView} view
   * @param {Partial<Kept>} [known]
   */
  put(id, { lesson, digest, shown }, known = {}) {
    const [{ turn: turns }] = shown.lines[0].frames.slice(-1);
    const now = { title: shown.title, lesson, digest, turns, used: Date.now() };
    this.store.set(`lesson:${id}`, {
      saved: null,
      copied: null,
      ...this.get(id),
      ...now,
      ...known,
    });
  }

  /** @param {string} id */
  remove(id) {
    this.store.remove(`lesson:${id}`);
    this.store.remove(`tool:${id}`);
  }

  /**
   * The tool that was open at a place, with all that was typed or tapped into it.
   * @param {string} id
   * @param {string} place
   * @returns {Tool | null}
   */
  toolAt(id, place) {
    const kept = this.store.get(`tool:${id}`);
    return kept?.place === place ? JSON.parse(JSON.stringify(kept.tool)) : null;
  }

  /**
   * @param {string} id
   * @param {string} place
   * @param {Tool | null} tool
   */
  keepTool(id, place, tool) {
    this.store.set(`tool:${id}`, tool && { place, tool });
  }
}
