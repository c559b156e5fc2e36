"use strict";
// The scribe's dialogs. Each turns what was filled in into a line of a sheet.

function listenToForms(scribe) {
  const answers = {
    "ask-roll": ({ symbol, white, blue, sign }) => {
      const hasBlue = scribe.dice.blue.length > 0;
      scribe.edit({ white: `${symbol} ${white}`, blue: hasBlue ? [blue, sign].filter(Boolean).join("+") : "" });
    },
    "ask-catch": ({ big, small }) => scribe.caught(`${big}b${small}s`),
    "ask-remarks": (remarks) => scribe.edit(remarks),
    "ask-sighting": (fields) => {
      const who = (key) => (key.startsWith("seat") ? namesIn(scribe.position)[key.slice(4)] : key);
      const parts = Object.entries(fields).filter(([, seen]) => seen.trim()).map(([key, seen]) => `${who(key)} ${seen}`);
      scribe.send(`seen: ${parts.join("; ")}`);
    },
    "ask-correction": ({ turn, line, reason }) => scribe.write("corrections", { turn: Number(turn) || null, line, reason }),
    "ask-line": ({ line }) => scribe.send(line),
    "ask-stop": ({ reason }) => scribe.send(`stop: ${reason}`),
    "ask-result": (points) => scribe.send(`result: ${Object.values(points).join(" ")}`),
  };
  for (const [id, answer] of Object.entries(answers)) {
    onSubmit(byId(id).querySelector("form"), (fields, form) => {
      byId(id).close();
      form.reset();
      answer(fields);
    });
  }

  const perPlayer = (id, attributes) => byId(id).replaceChildren(...namesIn(scribe.position).map((name, seat) =>
    make("label", {}, `${name} `, make("input", { name: `seat${seat}`, ...attributes }))));
  document.addEventListener("click", ({ target }) => {
    const { open, send, catch: fish } = target.closest("button")?.dataset ?? {};
    if (open || send) byId("menu").close();
    if (open === "ask-sighting") perPlayer("seen-players", { placeholder: "c6 2b5s", autocapitalize: "off" });
    if (open === "ask-result") perPlayer("result-players", { type: "number", min: 0, required: "" });
    if (open) byId(open).showModal();
    if (send) send === "undo" ? scribe.write("undo", {}) : scribe.send(send);
    if (fish) scribe.caught(fish);
  });

  onSubmit(byId("refused"), ({ line, ruling }, form) => {
    const [, play, note] = line.match(/^([^#]*)(.*)$/s);
    scribe.outbox.mend(ruling ? `${play.trim()} ! ${ruling} ${note}`.trim() : line, scribe.position.head);
    form.reset();
  });
  byId("discard").onclick = () => scribe.outbox.mend(null, scribe.position.head);
  byId("back").onclick = () => scribe.back();
  byId("done").onclick = () => scribe.finish();
}
