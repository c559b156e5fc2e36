"use strict";
// The board as something to tap: a button for each verb, and its legal holes lit.

class Pad {
  /** `onAction` gets a verb and a hole's name. With `strict`, only lit holes can be tapped. */
  constructor(onAction, strict) {
    Object.assign(this, { onAction, strict, verb: null, chosen: null, used: null, names: null });
  }

  async mount(position) {
    const names = JSON.stringify([position.id, namesIn(position), position.legal.scene.holes.length]);
    if (names === this.names) return;
    await mountBoard(byId("table"), position.id);
    this.names = names;
    this.scene = new Scene(document, WORDS);
    this.scene.onHole = (hole) => {
      [this.used, this.chosen] = [this.verb, null];
      this.onAction(this.verb, this.scene.name(hole));
    };
  }

  /** `actions` has the legal holes of each verb on offer. One chosen by hand stays until it is used. */
  offer(actions) {
    const verbs = Object.keys(actions);
    const usable = verbs.filter((verb) => actions[verb].length);
    const paid = ["fish", "hack", "move"].find((verb) => usable.includes(verb));
    const wishes = [this.chosen, usable.includes(this.used) && this.used, paid, usable[0], this.used, verbs[0]];
    this.verb = wishes.find((verb) => verbs.includes(verb));
    if (!verbs.length) this.chosen = this.used = null;
    const choose = (verb) => {
      this.chosen = verb;
      this.offer(actions);
      byId("verbs").querySelector("[aria-pressed=true]").focus();
    };
    byId("verbs").replaceChildren(...verbs.filter((verb) => verb !== "place").map((verb) =>
      make("button", { "data-verb": verb, "aria-pressed": String(verb === this.verb), onclick: () => choose(verb) }, WORDS[verb])));
    const lit = this.scene.holes.flatMap((_, hole) => (actions[this.verb]?.includes(this.scene.name(hole)) ? [hole] : []));
    this.scene.mark("allowed", lit);
    this.scene.offer((hole) => verbs.length > 0 && (!this.strict || lit.includes(hole)));
  }
}
