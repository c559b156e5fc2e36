"use strict";
// A seat at a game in which the program rolls.

persist(async () => {
  const me = await api("me");
  const path = `games/${me.game ?? ADDRESS.get("game")}`;
  let position;
  const send = (line) => attempt(async () => show(await act(position.head, line)));
  const pad = new Pad((verb, hole) => send(verb === "place" ? hole : `${verb} ${hole}`), true);

  /** If slow bots use up a request's time, it ends between two turns, and an empty line goes on. */
  async function act(head, line) {
    const latest = await api(`${path}/actions`, { head, line });
    const isBetweenTurns = latest.started && !latest.roll && !latest.end;
    return isBetweenTurns && latest.head !== head ? act(latest.head, "") : latest;
  }

  async function show(latest) {
    if (position && latest.events < position.events) return;
    position = latest;
    await pad.mount(position);
    const { legal } = position;
    const isMine = !position.end && (me.place ?? legal.scene.seat) === legal.scene.seat;
    pad.scene.show(legal.scene);
    pad.offer(isMine ? legal.actions : {});
    byId("state").textContent = position.state;
    byId("dots").textContent = position.roll ? fill(WORDS.dots, { n: legal.dots_left }) : "";
    byId("done").disabled = !(isMine && legal.may_end);
    byId("latest").replaceChildren(...position.latest.map((line) => make("li", {}, line)).reverse());
  }

  byId("done").onclick = () => send("done");
  const load = async () => {
    const { head } = await api(path);
    // If the service stopped between two turns, an empty line lets the bots go on.
    await show(await act(head, "").catch(() => api(path)));
    return position.events;
  };
  await follow(path, load, (news) => show(news.position));
});
