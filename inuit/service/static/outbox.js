"use strict";
// What a scribe has entered but the service has not yet confirmed. It outlives a reload.

class Outbox {
  /** `onSaved` gets each position that the service confirms, and `onChange` every change. */
  constructor(game, onSaved, onChange) {
    Object.assign(this, { game, onSaved, onChange, place: `inuit:${game}`, refusal: null });
    Object.assign(this, { writes: [], draft: null }, JSON.parse(localStorage.getItem(this.place)));
  }

  keep() {
    if (this.writes.length || this.draft) localStorage.setItem(this.place, JSON.stringify({ writes: this.writes, draft: this.draft }));
    else localStorage.removeItem(this.place);
    this.onChange();
  }

  /** Only the first write knows its head; each later one follows the one before it. */
  add(route, body, head) {
    this.writes.push({ route, body: { ...body, head } });
    this.keep();
    this.send();
  }

  /** Sends the refused write again as `line`, or with none drops it. */
  mend(line, head) {
    if (line === null) this.writes.shift();
    else if ("line" in this.writes[0].body) this.writes[0].body.line = line;
    if (this.writes.length) this.writes[0].body.head = head;
    this.refusal = null;
    this.keep();
    this.send();
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    while (this.writes.length && !this.refusal) {
      const { route, body } = this.writes[0];
      try {
        // Sending the same head and line again adds nothing, so a lost answer does no harm.
        const position = await api(`games/${this.game}/${route}`, body);
        this.writes.shift();
        if (this.writes.length) this.writes[0].body.head = position.head;
        this.onSaved(position);
      } catch (error) {
        if (error instanceof Refusal) this.refusal = error.message;
        else await pause(RETRY_AFTER);
      }
      this.keep();
    }
    this.sending = false;
  }
}
