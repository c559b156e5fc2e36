// The lessons that this browser keeps, so that work outlasts a reload.
//
// Any other local file may read what the browser keeps for the portable one. So that gets only
// work which no file has. All else stays with its tab, and goes when that is closed.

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

/** Whether a file, or a game that it was copied from, has all of it. @param {Kept} kept */
const isElsewhere = ({ digest, saved, copied }) => digest === saved || digest === copied;

/** A document without its heading, which only says whether names are hidden. @param {string} lesson */
const recordsIn = (lesson) => lesson.slice(lesson.indexOf("\n") + 1);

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
  /**
   * @param {Store} browser
   * @param {Store} tab
   */
  constructor(browser, tab) {
    this.browser = browser;
    this.tab = tab;
  }

  /** Whether all of them will outlast a reload. */
  get areLasting() {
    return this.browser.isLasting && this.tab.isLasting;
  }

  /** The latest first. */
  all() {
    const keys = new Set([...this.browser.keys("lesson:"), ...this.tab.keys("lesson:")]);
    const ids = [...keys].map((key) => key.slice("lesson:".length));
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
    return this.read(`lesson:${id}`);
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
    const was = this.get(id);
    const isNoWork =
      was &&
      was.digest !== digest &&
      isElsewhere(was) &&
      recordsIn(was.lesson) === recordsIn(lesson);
    const copied = isNoWork ? digest : (was?.copied ?? null);
    const kept = { saved: null, ...was, ...now, copied, ...known };
    this.write(id, kept, this.toolOf(id));
  }

  /** @param {string} id */
  remove(id) {
    for (const store of [this.browser, this.tab]) removeFrom(store, id);
  }

  /**
   * The tool that was open, with all that was typed or tapped into it.
   * @param {string} id
   * @returns {KeptTool | null}
   */
  toolOf(id) {
    return JSON.parse(JSON.stringify(this.read(`tool:${id}`)));
  }

  /**
   * @param {string} id
   * @param {KeptTool | null} tool
   */
  keepTool(id, tool) {
    const kept = this.get(id);
    if (kept) this.write(id, kept, tool);
  }

  /** @param {string} key */
  read(key) {
    return this.browser.get(key) ?? this.tab.get(key);
  }

  /**
   * @param {string} id
   * @param {Kept} kept
   * @param {KeptTool | null} tool
   */
  write(id, kept, tool) {
    const isWork = isDraft(tool?.tool) || !isElsewhere(kept);
    const [here, other] = isWork ? [this.browser, this.tab] : [this.tab, this.browser];
    if (here.get(`lesson:${id}`) !== kept) here.set(`lesson:${id}`, kept);
    here.set(`tool:${id}`, tool);
    removeFrom(other, id);
  }
}

/**
 * @param {Store} store
 * @param {string} id
 */
function removeFrom(store, id) {
  store.remove(`lesson:${id}`);
  store.remove(`tool:${id}`);
}
