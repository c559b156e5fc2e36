// What the state modules need in place of a browser.

import { newLine } from "../../inuit/web/scribe/lines.js";
import { Session } from "../../inuit/web/scribe/session.js";
import { Store } from "../../inuit/web/shared/store.js";

export class FakeStorage extends Map {
  getItem = (key) => this.get(key) ?? null;
  setItem = (key, text) => this.set(key, text);
  removeItem = (key) => this.delete(key);
  key = (at) => [...this.keys()][at];

  get length() {
    return this.size;
  }
}

const SCENE = {
  holes: "cccccc",
  melting: [],
  figures: [0, 3, 5],
  tubs: [0, 1, 2].map(() => [0, 0]),
  points: [0, 0, 0],
  scores: ["0", "0", "0"],
  seat: null,
  roll: null,
  winners: [],
};

/** Ada, Ben and Cem on six holes, after the start and some turns that were not seen. */
export function recordOf(turns = 0) {
  const entries = Array.from({ length: turns + 1 }, (_, turn) => ({
    id: `${turn}.0`,
    seq: turn,
    line: turn ? newLine("unseen", turn, { seat: (turn - 1) % 3 }) : newLine("start", 0),
    text: turn ? `${turn}. unseen` : "start: a1 a2 c2",
    unfinished: false,
    scene: SCENE,
    due: turn + 1,
    order: [0, 1, 2].map((seat) => (seat + turn) % 3),
    ending: null,
  }));
  return {
    id: "g",
    head: `head-${turns}`,
    events: turns,
    names: ["Ada", "Ben", "Cem"],
    holes: ["a1", "b1", "c1", "a2", "b2", "c2"],
    floes: [0, 0, 1, 0, 1, 1],
    header: ["players: Ada, Ben, Cem"],
    dice: { white: [], blue: ["1"] },
    verbs: {
      ...{ move: ["move"], hack: ["hack"], fish: ["fish"], choose: ["move", "hack", "fish"] },
      ...{ drop: ["melt", "refreeze"], crystal: ["freeze"] },
    },
    known: 0,
    entries,
    receipts: [],
    disputed: [],
  };
}

/** A tab that has a record already. */
export function sessionWith(record, backend = {}, storage = new FakeStorage()) {
  const session = new Session(backend, new Store(storage), "link", () => {});
  session.link.learn({ game: "g", anonymous: false });
  session.copies.set("g", "record", record);
  return session;
}

export function roll(scribe, picture, dots, blue = { picture: null, dots: 1 }) {
  scribe.tapDie("white", { picture, dots });
  scribe.tapDie("blue", blue);
}
