// A tournament that is not open yet: its rosters, and what the organiser has chosen in them.

import { whyNot } from "../shared/backend.js";

/** @import {OpenedTournamentView, RosterPreviewView} from "../shared/python.js" */
/** @import {Backend} from "../shared/backend.js" */

/** A file in base64, with the roles of its columns if they were chosen. @typedef {{name: string, content: string, roles?: string[]}} Upload */

const NAMES = ["name", "last-first", "first", "last"];
/** The roles that another column loses when one is given a role. @type {Record<string, string[]>} */
const DISPLACED = { name: NAMES, "last-first": NAMES, first: ["name", "last-first", "first"] };
const OF_CARRYING_OVER = ["carried-namesake", "erased-not-carried"];

export class Opening {
  /** @type {Upload[]} */
  uploads = [];
  /** @type {string[]} */
  sheets = [];
  encoding = "";
  /** The id of a day whose children are carried over, if any. */
  earlier = "";
  /** The children who are not to be entered, as `keysOf` has them. @type {Set<string>} */
  leftOut = new Set();
  /** @type {RosterPreviewView | null} */
  preview = null;
  /** The `reading` that the preview is of. */
  read = "";
  asked = 0;
  answered = 0;

  /** @param {Backend} backend */
  constructor(backend) {
    this.backend = backend;
  }

  /** The numbers of the children in the preview who are not to be entered, counted from 1. */
  get unticked() {
    return keysOf(this.preview).flatMap((key, at) => (this.leftOut.has(key) ? at + 1 : []));
  }

  /** How many children would be entered. While an answer is awaited, that is not known. */
  get count() {
    const children = this.asked === this.answered ? (this.preview?.children.length ?? 0) : 0;
    return children && children - this.unticked.length;
  }

  /** Children who are carried over need no roster, but one that is given must have been read. */
  get isReady() {
    const hasNoRoster = !this.uploads.length && this.asked === this.answered;
    return this.count > 0 || (Boolean(this.earlier) && hasNoRoster);
  }

  /** Which rows are read, whatever they are taken to say. */
  get reading() {
    return JSON.stringify([this.uploads.map((it) => it.content), this.sheets]);
  }

  get rosters() {
    return {
      roster: this.uploads.map(({ name, content }) => ({ name, content })),
      columns: this.uploads.map((it) => it.roles?.join() ?? "auto"),
      sheet: this.sheets,
      encoding: this.encoding,
    };
  }

  /** @param {Upload[]} uploads */
  choose(uploads) {
    Object.assign(this, { uploads, sheets: [], encoding: "" });
    return this.look();
  }

  /**
   * @param {number} file
   * @param {number} column
   * @param {string} role
   */
  setRole(file, column, role) {
    const displaced = DISPLACED[role] ?? [role];
    const was = this.uploads[file].roles ?? this.preview?.files[file].columns.map((it) => it.role);
    const others = (was ?? []).map((it) => (displaced.includes(it) ? "-" : it));
    this.uploads[file].roles = others.map((it, at) => (at === column ? role : it));
    return this.look();
  }

  /**
   * @param {string} sheet
   * @param {boolean} isWanted
   */
  setSheet(sheet, isWanted) {
    const files = this.preview?.files ?? [];
    const chosen = files.flatMap((it) => it.chosen_sheets);
    const all = files.flatMap((it) => it.sheets);
    this.sheets = all.filter((it) => (it === sheet ? isWanted : chosen.includes(it)));
    return this.look();
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    this.encoding = encoding;
    return this.look();
  }

  /**
   * @param {number} child
   * @param {boolean} isTicked
   */
  tick(child, isTicked) {
    this.leftOut[isTicked ? "delete" : "add"](keysOf(this.preview)[child - 1]);
  }

  /** Notes that other rosters are about to come, so that the preview no longer holds. */
  expect() {
    this.asked += 1;
  }

  /** Asks how the rosters are read. Answers can overtake each other, so only the newest counts. */
  async look() {
    const own = ++this.asked;
    /** @type {RosterPreviewView | null} */
    const preview = this.uploads.length
      ? await this.backend.post("rosters", this.rosters).catch((error) => {
          return { files: [], children: [], left_out: [], warnings: [], problem: whyNot(error) };
        })
      : null;
    if (own !== this.asked) return;
    // The same rows may be read otherwise, as with another column for the name.
    const [was, now] = [keysOf(this.preview), keysOf(preview)];
    if (was.length === now.length && this.read === this.reading) {
      this.leftOut = new Set(this.unticked.map((it) => now[it - 1]));
    }
    this.read = this.reading;
    Object.assign(this, { preview, answered: own });
  }

  /**
   * Opens the tournament. Returns its id, and the warnings that the preview could not show.
   * @param {object} details
   * @returns {Promise<{id: string, toCheck: string[]}>}
   */
  async open(details) {
    const body = { ...this.rosters, ...details, leave_out: this.unticked };
    /** @type {OpenedTournamentView} */
    const { id, warnings } = await this.backend.post("tournaments", body);
    const unseen = warnings.filter((it) => OF_CARRYING_OVER.includes(it.code));
    return { id, toCheck: unseen.map((it) => it.message) };
  }
}

/**
 * What tells each child from the others, wherever she stands in the list.
 * @param {RosterPreviewView | null} preview
 */
function keysOf(preview) {
  /** @type {Map<string, number>} */
  const namesakes = new Map();
  return (preview?.children ?? []).map((child) => {
    const key = JSON.stringify([child.name, child.class]);
    namesakes.set(key, (namesakes.get(key) ?? 0) + 1);
    return `${key} ${namesakes.get(key)}`;
  });
}
