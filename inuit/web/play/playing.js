// The state of the playing page: the game as it is stored, and how much of it has been shown.
//
// The service plays on at once, through the bots' turns and up to the next roll. The page shows
// that a moment at a time, and takes a tap only for the moment that is on the screen.

import { Refusal, untilAnswered } from "../shared/backend.js";

/** @import {Backend, Unreachable} from "../shared/backend.js" */
/** @import {FrameView, FramesView, PositionView} from "../shared/python.js" */

/** How long each kind of moment stays, in milliseconds. */
const SHOWN_FOR = /** @type {Record<string, number>} */ ({ roll: 1300, action: 1200, whole: 1600 });
/** Without a choice of the player's, the first of these that is legal is offered. */
const PREFERRED = ["place", "fish", "hack", "move"];

export class Playing {
  /** @type {FrameView[]} */
  frames = [];
  /** The frame that is on the screen. */
  at = 0;
  /** The verb that was chosen in this turn. @type {string | null} */
  chosen = null;
  /** Taps that are being sent, each with the turn that it was for. */
  taps = /** @type {{line: string, during: string}[]} */ ([]);
  /** @type {Unreachable | null} */
  failure = null;
  /** What the page is asking about before it does it. @type {"undo" | "done" | null} */
  question = null;
  /** Whether the last tap on the board was on nothing that is lit. */
  hasMissed = false;
  /** The frame that an undo led back to. @type {number | null} */
  undoneTo = null;

  /**
   * @param {Pick<Backend, "get" | "post">} backend
   * @param {number | null} place The link's seat; without one it plays for every person.
   * @param {FramesView} all
   * @param {() => void} onChange
   */
  constructor(backend, place, all, onChange) {
    this.backend = backend;
    this.place = place;
    this.onChange = onChange;
    /** @type {PositionView} */
    this.position = all.position;
    this.scene = all.scene;
    this.state = all.state;
    this.path = `games/${all.position.id}`;
    this.take(all);
    this.at = this.frames.length - 1;
    // A turn that has not begun is still to be rolled for.
    if (this.frame.kind === "roll" && this.isPerson(this.frame.seat)) this.at -= 1;
  }

  get frame() {
    return this.frames[this.at];
  }

  /** @returns {FrameView | undefined} */
  get coming() {
    return this.frames[this.at + 1];
  }

  /** @returns {"roll" | "watch" | "act" | "wait" | "over"} */
  get phase() {
    const { coming, position } = this;
    // The service has rolled already. The dice stay hidden until their player rolls, or acts.
    const isUnplayed = coming?.kind === "roll" && this.frames[this.at + 2]?.kind !== "action";
    if (isUnplayed && this.isOwn(coming.seat)) return "roll";
    if (isUnplayed && this.isPerson(coming.seat) && !this.frames[this.at + 2]) return "wait";
    if (coming) return "watch";
    if (position.end) return "over";
    return this.isOwn(this.scene.seat) && this.verbs.length ? "act" : "wait";
  }

  /** How long the frame on the screen stays; null until a tap or news. */
  get showFor() {
    const { frame, phase } = this;
    if (phase !== "watch") return null;
    const wasTold = frame.kind === "whole" && this.frames[this.at - 1]?.kind === "action";
    if (frame.turn === 0 || (wasTold && !this.isOwn(frame.seat))) return 0;
    return SHOWN_FOR[frame.kind];
  }

  /** Tells the turn that is due or under way from any other. */
  get turn() {
    return `${this.position.started} ${this.position.turn} ${this.scene.seat}`;
  }

  get verbs() {
    return Object.keys(this.position.legal.actions);
  }

  get verb() {
    const { verbs, chosen } = this;
    return [chosen, ...PREFERRED, verbs[0]].find((verb) => verb && verbs.includes(verb)) ?? null;
  }

  /** The figure's own hole is never lit, as a child taps it to pick the figure up. */
  get lit() {
    const holes = this.phase === "act" && this.verb ? this.position.legal.actions[this.verb] : [];
    return holes.filter((hole) => this.verb !== "move" || hole !== this.here);
  }

  get here() {
    return this.position.players[this.scene.seat ?? 0].at ?? "";
  }

  /** Whether a walk may end where it begins. */
  get mayStay() {
    return this.phase === "act" && Boolean(this.position.legal.actions.move?.includes(this.here));
  }

  get mayEndTurn() {
    return this.phase === "act" && this.position.legal.may_end;
  }

  get mayUndo() {
    return this.isOwn(this.position.may_undo) && this.taps.length === 0;
  }

  /** @param {number | null} seat */
  isOwn(seat) {
    return seat !== null && (this.place ?? seat) === seat && this.isPerson(seat);
  }

  /** @param {number | null} seat */
  isPerson(seat) {
    return this.position.people?.some((person) => person === seat) ?? false;
  }

  /** @param {FramesView} news */
  take({ since, frames, position, scene, state }) {
    if (position.events < this.position.events) return;
    const [shown, was] = [this.frames.slice(1, this.at + 1), this.turn];
    const all = [...this.frames.filter((frame) => frame.turn < since), ...frames];
    // The last frame sums up the turn, so it is left out while that is under way.
    this.frames = position.roll ? all.slice(0, -1) : all;
    const goesOn = shown.every((frame, index) => isSameMoment(frame, this.frames[index + 1]));
    // An undo and the roll that is given again can come one after the other.
    const isRolledAgain = this.undoneTo === this.at && !this.position.roll;
    Object.assign(this, { position, scene, state });
    if (!goesOn || isRolledAgain) this.undoneTo = this.at = this.frames.length - 1;
    if (was !== this.turn) [this.chosen, this.question, this.hasMissed] = [null, null, false];
    if (this.undoneTo !== this.at) this.undoneTo = null;
    while (this.coming?.kind === "action" && this.isOwn(this.coming.seat)) this.at += 1;
  }

  /** Shows the next moment, unless the player has to roll for it. */
  advance() {
    if (this.phase === "watch") this.at += 1;
  }

  skipAhead() {
    while (this.phase === "watch") this.at += 1;
  }

  roll() {
    if (this.phase === "roll") this.at += 1;
  }

  /** @param {string} verb */
  choose(verb) {
    this.chosen = verb;
  }

  /** @param {string} hole */
  async tapHole(hole) {
    const { verb } = this;
    this.hasMissed = false;
    if (this.lit.includes(hole)) await this.send(verb === "place" ? hole : `${verb} ${hole}`);
  }

  async stay() {
    if (this.mayStay) await this.send(`move ${this.here}`);
  }

  /** Asks first if nothing was done with the roll. */
  async endTurn() {
    const isUnused = this.frame.kind === "roll" && !this.taps.length && !this.question;
    this.question = this.mayEndTurn && isUnused ? "done" : null;
    if (this.mayEndTurn && !this.question) await this.send("done");
  }

  async undo() {
    this.question = null;
    if (this.mayUndo) await this.send("undo");
  }

  /** @param {Playing["question"]} question */
  ask(question) {
    this.question = question;
  }

  miss() {
    this.hasMissed = this.phase === "act";
  }

  /** Fetches the game, and lets it go on if the service stopped between two turns. */
  async load() {
    this.take(await this.backend.get(`${this.path}/frames`));
    if (!this.taps.length && this.isStalled) await this.send("");
    return this.position.events;
  }

  get isStalled() {
    return !this.position.end && !(this.isPerson(this.scene.seat) && this.verbs.length);
  }

  /**
   * Quick taps go out one after another. One whose turn is over by then is dropped.
   * @param {string} line
   */
  async send(line) {
    if (this.taps.some((tap) => tap.line === line)) return;
    this.taps.push({ line, during: this.turn });
    if (this.taps.length > 1) return;
    try {
      while (this.taps.length) {
        if (this.isStillMeant(this.taps[0])) await this.write(this.taps[0].line);
        this.taps.shift();
      }
    } finally {
      this.taps = [];
      this.onChange();
    }
  }

  /** @param {{line: string, during: string}} tap */
  isStillMeant({ line, during }) {
    const { legal } = this.position;
    const [hole, verb = "place"] = line.split(" ").reverse();
    const isLegal = line === "done" ? legal.may_end : legal.actions[verb]?.includes(hole);
    return during === this.turn && (isLegal || line === "" || line === "undo");
  }

  /** @param {string} line */
  async write(line) {
    const { head, events } = this.position;
    const insist = (/** @type {() => Promise<any>} */ request) =>
      untilAnswered(request, (failure) => {
        this.failure = failure;
        this.onChange();
      });
    // The same line at the same head is a retry, so a lost answer does no harm.
    await insist(() => this.backend.post(`${this.path}/actions`, { head, line })).catch((error) => {
      if (!(error instanceof Refusal && error.code === "head-moved")) throw error;
      this.taps.length = 1;
    });
    this.take(await insist(() => this.backend.get(`${this.path}/frames?after=${events}`)));
    if (line === "undo") this.at = this.frames.length - 1;
    this.onChange();
    if (this.isStalled && this.position.head !== head) await this.write("");
  }
}

/**
 * @param {FrameView} one
 * @param {FrameView | undefined} other
 */
function isSameMoment(one, other) {
  return one.kind === other?.kind && one.turn === other.turn && one.say === other.say;
}
