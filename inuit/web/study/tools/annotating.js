// Writing notes, drawing, and asking a question.

/** @import {Study} from "../study.js" */
/** @import {AskTool, DrawTool, NoteTool} from "../types.js" */

/** @typedef {(hole: number) => string} NameOf */

/**
 * A note is shown after the move. An open question stays on the screen, and keeps its answer.
 * @param {Study} study
 */
export function beginNote(study) {
  if (!study.stepper.isAsking) study.stepper.goWithin("whole");
  study.tool = { kind: "note", number: null, text: "" };
}

/**
 * @param {Study} study
 * @param {Pick<NoteTool, "number" | "text">} note No text removes it.
 */
export async function saveNote(study, { number, text }) {
  if (study.pending) return;
  await study.change("notes", { ...study.place, number, text }, () => {
    study.tool = null;
  });
}

/** @param {Study} study */
export function beginDrawing(study) {
  study.tool = { kind: "draw", shape: "arrow", from: null };
}

/**
 * A ring takes one tap, and an arrow two. Drawing either again takes it away.
 * @param {Study} study
 * @param {DrawTool} tool
 * @param {number} hole
 * @param {NameOf} nameOf
 */
export function tapToDraw(study, tool, hole, nameOf) {
  const { shape, from } = tool;
  if (shape === "ring") return toggleMark(study, [hole], nameOf);
  tool.from = from === null ? hole : null;
  return from === null || from === hole ? null : toggleMark(study, [from, hole], nameOf);
}

/**
 * @param {Study} study
 * @param {number[] | null} holes One for a ring, and two for an arrow. Null wipes the board.
 * @param {NameOf} nameOf
 */
export function toggleMark(study, holes, nameOf) {
  if (study.stepper.frame.kind === "action") study.stepper.goWithin("whole");
  const [{ place }, { kind }] = [study, study.stepper.frame];
  return study.change("marks", () => {
    const { frames } = study.view.shown.lines[place.line];
    const frame = frames.find((it) => it.entry === place.entry && it.kind === kind);
    const drawn = [...(frame?.arrows ?? []), ...(frame?.rings ?? []).map((it) => [it])];
    const others = drawn.filter((it) => String(it) !== String(holes));
    const marks = holes ? [...others, ...(others.length === drawn.length ? [holes] : [])] : [];
    const named = marks.map((it) => it.map(nameOf));
    const rings = named.filter((it) => it.length === 1).flat();
    return { ...place, rings, arrows: named.filter((it) => it.length === 2) };
  });
}

/**
 * Takes up this turn's question. A new one is asked before the move, if there is a roll.
 * @param {Study} study
 */
export function beginQuestion(study) {
  const { stepper } = study;
  if (!stepper.frame.question) {
    const own = stepper.frames.filter((it) => it.entry === stepper.frame.entry);
    stepper.goWithin((own.find((it) => it.question) ?? own[0]).kind);
  }
  const { question } = stepper.frame;
  const { text = "", holes = [], answers = [], needs_all = false } = question ?? {};
  const by = answers.length ? "words" : needs_all ? "all" : "one";
  study.tool = { kind: "ask", isNew: !question, text, by, holes, answers: answers.join("\n") };
}

/**
 * @param {Study} study
 * @param {AskTool | null} tool Null removes the question.
 * @param {NameOf} nameOf
 */
export async function saveQuestion(study, tool, nameOf) {
  if (study.pending) return;
  const right =
    tool?.by === "words"
      ? { answers: tool.answers.split("\n") }
      : { holes: tool?.holes.map(nameOf) ?? [], needs_all: tool?.by === "all" };
  await study.change("questions", { ...study.place, text: tool?.text ?? null, ...right }, () => {
    study.tool = null;
  });
}
