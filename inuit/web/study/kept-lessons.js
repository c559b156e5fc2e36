// The lessons that this browser keeps, so that work outlasts a reload.

/** @import {StudyView} from "../shared/python.js" */
/** @import {Store} from "../shared/store.js" */
/** @import {Tool} from "./types.js" */

/**
 * @typedef {object} Kept
 * @property {string} title
 * @property {string} lesson
 * @property {string} digest
 * @property {string | null} saved The digest that it had when it last came from a file or went to one.
 * @property {string} [handedOut] The digest that it had when it last went to a file without its names.
 * @property {string | null} copied The digest of the file or the game that it was made from, if any.
 * @property {number} turns
 * @property {number} used
 */

/** @typedef {{tool: Tool, line: number, index: number}} KeptTool With the frame at which it was open. */

/** @typedef {"file" | "browser" | null} Source Where else it is. A stored game of a service is in a file. */

/** Unsaved work is kept for good. Of other lessons only the latest are, as a browser has little room. */
const [MOST_ONLY_LOOKED_AT, MOST_SAVED] = [3, 10];

/** @param {Kept & {hasDraft: boolean}} kept */
const isUntouched = ({ digest, copied, hasDraft }) => digest === copied && !hasDraft;

/**
 * Whether a tool holds something that is not yet in the lesson.
 * @param {Tool | null | undefined} tool
 */
export const isDraft = (tool) => ["note", "ask", "arrange"].includes(tool?.kind ?? "");

/**
 * Whether a file has all of a lesson (`isSaved`), or all but its names (`isHandedOut`).
 * @param {Kept | null} kept
 * @param {string} digest
 * @param {boolean} hasDraft
 */
export function inFiles(kept, digest, hasDraft) {
  return {
    isSaved: !hasDraft && kept?.saved === digest,
    isHandedOut: !hasDraft && kept?.handedOut === digest,
  };
}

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
      const hasDraft = isDraft(this.toolOf(id)?.tool);
      return it ? { ...it, id, hasDraft, ...inFiles(it, it.digest, hasDraft) } : [];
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
    const all = this.all();
    const twin = all.find((it) => it.digest === view.digest);
    const others = all.filter((it) => it !== twin);
    const saved = others.filter((it) => it.isSaved && !isUntouched(it));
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
   * Whether another lesson with the same title was worked on, which the teacher may expect here.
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
   * The tool that was open, with all that was typed or tapped into it.
   * @param {string} id
   * @returns {KeptTool | null}
   */
  toolOf(id) {
    return JSON.parse(JSON.stringify(this.store.get(`tool:${id}`)));
  }

  /**
   * @param {string} id
   * @param {KeptTool | null} kept
   */
  keepTool(id, kept) {
    this.store.set(`tool:${id}`, kept);
  }
}
