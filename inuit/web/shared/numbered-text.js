// A text to type in, with a number before each line.

import { make } from "./dom.js";
import { _ } from "./words.js";

const FEWEST_ROWS = 12;

export class NumberedText {
  area = /** @type {HTMLTextAreaElement} */ (
    make("textarea", {
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      "aria-label": _("The sheet"),
      oninput: () => this.draw(),
    })
  );
  numbers = make("ol", { "aria-hidden": "true" });
  element = make("div", { id: "typing" }, this.numbers, this.area);
  /** A line is marked for as long as it says what was refused. @type {Map<number, string>} */
  refused = new Map();

  /** @param {string} text */
  constructor(text) {
    this.area.value = text;
    this.draw();
  }

  get lines() {
    return this.area.value.split("\n");
  }

  /** The number of the line with the cursor. */
  get line() {
    return this.area.value.slice(0, this.area.selectionStart).split("\n").length;
  }

  /** @param {number[]} numbers */
  mark(numbers) {
    const { lines } = this;
    this.refused = new Map(numbers.map((number) => [number, lines[number - 1]]));
    this.draw();
  }

  draw() {
    const { lines, refused } = this;
    this.area.rows = Math.max(FEWEST_ROWS, lines.length + 1);
    this.numbers.replaceChildren(
      ...lines.map((line, at) =>
        make("li", { class: refused.get(at + 1) === line && "bad" }, at + 1),
      ),
    );
  }

  /** @param {number} line */
  goTo(line) {
    const end = this.endOf(line);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(end, end);
    this.numbers.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  /**
   * Puts lines in the place of others, or with none of those before a line. Undo takes that back.
   * @param {number} line
   * @param {number[]} replaced
   * @param {string} text
   */
  change(line, replaced, text) {
    const [lines, texts] = [this.lines, text.split("\n")];
    const last = Math.max(line, ...replaced);
    for (const [at, number] of replaced.entries()) lines[number - 1] = texts[at];
    const changed = [...(replaced.length ? [] : texts), ...lines.slice(line - 1, last)];
    const start = line > 1 ? this.endOf(line - 1) + 1 : 0;
    this.goTo(line);
    this.area.setSelectionRange(start, this.endOf(last));
    document.execCommand("insertText", false, changed.join("\n")); // Only this can be undone.
    const end = this.endOf(line);
    this.area.setSelectionRange(replaced.length ? end : start, end);
  }

  /** @param {number} line */
  endOf(line) {
    return this.lines.slice(0, line).join("\n").length;
  }
}
