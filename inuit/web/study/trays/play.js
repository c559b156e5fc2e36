// The tray for playing on in a branch.

import { button, player, verbButton } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { hint, row } from "../../shared/fields.js";
import { notify } from "../../shared/page.js";
import { _ } from "../../shared/words.js";
import { askForTitle } from "../panels/more.js";
import { chosenOption, letBotsPlay, play, stopPlaying } from "../tools/playing.js";

/** @import {PlayTool} from "../types.js" */
/** @import {Controls, Tray} from "./tray.js" */

/**
 * @param {Controls} controls
 * @param {PlayTool} tool
 * @returns {Tray}
 */
export function playTray(controls, tool) {
  const { study, act } = controls;
  const { frame, frames, lesson } = study.stepper;
  const due = study.view.due[tool.line];
  const option = chosenOption(study, tool);
  const isUnplayed = tool.begunAs === study.view.digest;
  const before = frames.find((it) => it.entry === frame.entry - 1 && it.kind === "whole");
  const told = before?.line === tool.line && before.say;
  const send = (/** @type {string} */ action, /** @type {() => boolean} */ isLegal) => () =>
    act(() => play(study, tool, action, isLegal));
  const mayEnd = () => Boolean(study.view.due[tool.line]?.may_end);
  const choose = (/** @type {string} */ verb) => () => act(() => Object.assign(tool, { verb }));
  lightBoard(controls, tool);
  const content = () => [
    told && hint(_("Before: {told}", { told })),
    isUnplayed &&
      tool.isRolledAnew &&
      hint(_("The dots of this turn were not seen, so both dice are rolled anew.")),
    option &&
      make(
        "p",
        { class: "prompt" },
        ...(frame.seat === null ? [] : [...player(lesson.names, frame.seat), ": "]),
        option.floes?.length ? _("Tap a yellow floe.") : _("Tap a yellow hole."),
        Boolean(due?.dots_left) && ` ${_("Dots left: {n}", { n: due?.dots_left ?? 0 })}`,
      ),
    row(
      ...(due?.options ?? [])
        .filter(({ verb }) => verb !== "place")
        .map(({ verb }) => verbButton(verb, verb === option?.verb, choose(verb))),
      due?.may_end && button(_("End the turn"), send("done", mayEnd)),
      !option &&
        button(
          _("Roll the dice"),
          send("", () => true),
          { class: "main" },
        ),
    ),
    row(
      button(_("A bot plays this turn"), () => act(() => letBotsPlay(study, tool, false))),
      button(_("Bots finish the game"), () => act(() => letBotsPlay(study, tool, true))),
      button(_("Name the branch"), () => askForTitle(controls)),
      button(isUnplayed ? _("Cancel") : _("Done"), () => act(() => stopPlaying(study, tool)), {
        class: "main",
      }),
    ),
  ];
  const shows = [due, option?.verb, frame.seat, told, isUnplayed, lesson.names];
  return { title: _("Play another move"), shows, content };
}

/**
 * @param {Controls} controls
 * @param {PlayTool} tool
 */
function lightBoard({ study, board, act }, tool) {
  const option = chosenOption(study, tool);
  const verb = option?.verb;
  const isLegal = (/** @type {number} */ hole) => {
    const now = study.view.due[tool.line]?.options.find((it) => it.verb === verb);
    return Boolean(now?.holes?.includes(hole) || now?.floes?.includes(board.floeOf(hole)));
  };
  board.light(option?.holes ?? []);
  board.markFloes("allowed", option?.floes ?? []);
  board.offer(isLegal);
  board.onMiss = () => notify(_("Only what is yellow can be tapped."));
  board.onHole = (hole) => {
    const action = verb === "place" ? board.name(hole) : `${verb} ${board.name(hole)}`;
    act(() => play(study, tool, action, () => isLegal(hole)));
  };
}
