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
  /** The children who are not to be entered, counted from 1. @type {number[]} */
  unticked = [];
  /** @type {RosterPreviewView | null} */
  preview = null;
  asked = 0;
  answered = 0;

  /** @param {Backend} backend */
  constructor(backend) {
    this.backend = backend;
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
    Object.assign(this, { uploads, sheets: [], encoding: "", unticked: [] });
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
    this.unticked = [...this.unticked.filter((it) => it !== child), ...(isTicked ? [] : [child])];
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
    // With other rows, the same numbers would be other children.
    if (preview?.children.length !== this.preview?.children.length) this.unticked = [];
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
