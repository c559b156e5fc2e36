// Draws the playing page.

import { button, player, showPanel, verbButton } from "../shared/controls.js";
import { byId, drawInto, make } from "../shared/dom.js";
import { address, addressOfPage, isFromStudy } from "../shared/page.js";
import { fishes, icon } from "../shared/pictures.js";
import { _ } from "../shared/words.js";
import { headingFor, promptFor, verdictFor } from "./prompts.js";

/** @import {FrameView, RematchView} from "../shared/python.js" */
/** @import {Board} from "../shared/board.js" */
/** @import {Child} from "../shared/dom.js" */
/** @import {Tub} from "../shared/types.js" */
/** @import {Playing} from "./playing.js" */

/** @typedef {(change: () => unknown) => void} Act Makes a change, and draws. */

export class View {
  drawn = "";

  /**
   * @param {Playing} playing
   * @param {Board} board
   * @param {Act} act
   */
  constructor(playing, board, act) {
    this.playing = playing;
    this.board = board;
    this.act = act;
    board.onHole = (hole) => act(() => playing.tapHole(board.name(hole)));
    board.onMiss = () => act(() => playing.miss());
  }

  draw() {
    const { playing } = this;
    const [{ seat, text }, { told, asked }] = [headingFor(playing), promptFor(playing)];
    drawInto(byId("state"), [seat, text], () => [seat !== null && icon(`figure-${seat}`), text]);
    drawInto(byId("told"), told, () => [told]);
    drawInto(byId("prompt"), asked, () => [asked]);
    byId("main").dataset.phase = playing.phase;
    byId("main").classList.toggle("own", playing.isOwn(seat));
    this.drawBoard(seat);
    this.drawButtons();
    showPanel(playing.question, () => this.question());
  }

  /** @param {number | null} seat */
  drawBoard(seat) {
    const { board, playing } = this;
    const { frame, frames, at, phase, taps, position } = playing;
    const roll = phase === "roll" || phase === "over" ? null : frame.roll;
    const scene = { ...frame, seat, roll, winners: phase === "over" ? frame.winners : [] };
    const drawn = JSON.stringify([at, scene]);
    if (drawn !== this.drawn) {
      this.drawn = drawn;
      board.show(scene);
      if (frame.kind === "action") board.walk(frame);
      this.drawCatch(frame.kind === "action" ? catchIn(frame, frames[at - 1]) : [0, 0]);
    }
    const lit = board.numbers(playing.lit);
    board.light(lit);
    board.offer((hole) => lit.includes(hole));
    board.mark("unsaved", board.numbers(taps.flatMap((tap) => tap.line.split(" ").slice(-1))));
    const dots = phase === "act" && position.roll && position.legal.dots_left;
    drawInto(byId("dots"), dots, () => [dots ? _("Dots left: {n}", { n: dots }) : ""]);
  }

  /**
   * Fish jump out of the hole that they came from.
   * @param {Tub} caught
   */
  drawCatch(caught) {
    const { board, playing } = this;
    board.picture.querySelector(".catch")?.remove();
    const [hole] = playing.frame.touched ?? [];
    const fish = fishes(caught).slice(0, 6);
    if (!fish.length) return;
    for (const [index, one] of fish.entries()) {
      const width = one.classList.contains("big") ? 110 : 76;
      const x = (index - (fish.length - 1) / 2) * 70 - width / 2;
      const box = { x, y: -width / 2 - 24 * (index % 2), width, height: width };
      for (const [name, value] of Object.entries(box)) one.setAttribute(name, String(value));
    }
    const transform = `translate(${board.places[hole].join(" ")})`;
    board.picture.append(make("g", { class: "catch", transform }, make("g", {}, ...fish)));
  }

  drawButtons() {
    const { playing, act } = this;
    const { phase, verbs, verb, mayUndo, mayEndTurn, mayStay, position } = playing;
    const shown = [
      phase,
      phase === "act" && [verbs, verb, mayStay],
      phase === "over" && position.head,
    ];
    drawInto(byId("pad"), shown, () => {
      if (phase === "over") return this.ending();
      if (phase === "roll") {
        const roll = () => act(() => playing.roll());
        return [button(_("Roll the dice"), roll, { id: "roll", class: "main wide" })];
      }
      const offered = phase === "act" && position.started ? verbs : [];
      const keys = offered.map((it) =>
        verbButton(it, it === verb, () => act(() => playing.choose(it))),
      );
      const stay =
        mayStay && verb === "move" && button(_("Stay here"), () => act(() => playing.stay()));
      return [make("div", { id: "verbs" }, ...keys, stay)];
    });
    byId("bar").hidden = phase === "over";
    drawInto(byId("bar"), [mayUndo, mayEndTurn, phase === "watch"], () => [
      button(_("Undo"), () => act(() => playing.ask("undo")), { id: "undo", disabled: !mayUndo }),
      button(_("Faster"), () => act(() => playing.skipAhead()), {
        id: "faster",
        disabled: phase !== "watch",
      }),
      button(_("End the turn"), () => act(() => playing.endTurn()), {
        id: "done",
        disabled: !mayEndTurn,
      }),
    ]);
  }

  /** @returns {Child[]} */
  ending() {
    const { position, scene, state } = this.playing;
    const { players, id } = position;
    const { points, tubs, scores, winners } = scene;
    const names = players.map((it) => it.name);
    const ranked = [...names.keys()].sort((one, other) => points[other] - points[one]);
    const rows = ranked.map((seat) =>
      make(
        "li",
        { class: winners.includes(seat) && "winner" },
        make("b", {}, ...player(names, seat)),
        make("b", {}, scores[seat]),
        make("span", { class: "tub" }, ...fishes(tubs[seat])),
      ),
    );
    const href = isFromStudy
      ? addressOfPage("study", { stored: id })
      : addressOfPage("watch", { game: id, turn: "0" });
    return [
      make("div", { class: "shower", "aria-hidden": "true" }, ...fishes([5, 7])),
      make("h2", { id: "verdict" }, verdictFor(this.playing)),
      make("p", {}, state),
      make("ol", { class: "ranking" }, ...rows),
      button(_("Play again"), () => this.act(() => this.playAgain()), { class: "main" }),
      make("a", { class: "button", href }, _("Watch the game again")),
    ];
  }

  async playAgain() {
    const { backend, path } = this.playing;
    /** @type {RematchView} */
    const { game, key } = await backend.post(`${path}/rematches`, {});
    /** @type {Record<string, string>} */
    const next = key ? { key } : { game, from: address.get("from") ?? "" };
    location.assign(addressOfPage("play", next));
  }

  /** @returns {Child[]} */
  question() {
    const { playing, act } = this;
    const { players, may_undo: seat } = playing.position;
    const no = button(_("No"), () => act(() => playing.ask(null)));
    if (playing.question === "done") {
      const yes = button(_("Yes, end the turn"), () => act(() => playing.endTurn()));
      return [_("End your turn without doing anything?"), yes, no];
    }
    return [
      _("Take back the last turn of {player}?", { player: players[seat ?? 0].name }),
      make("p", {}, _("The dice stay the same.")),
      button(_("Yes, take it back"), () => act(() => playing.undo()), { id: "undo-all" }),
      no,
    ];
  }
}

/**
 * @param {FrameView} frame
 * @param {FrameView} before
 * @returns {Tub}
 */
function catchIn({ tubs, seat }, before) {
  const [now, was] = [tubs[seat ?? 0], before.tubs[seat ?? 0]];
  return [now[0] - was[0], now[1] - was[1]];
}
