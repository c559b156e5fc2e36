// Draws the page of the wall whose turn it is.

import { byId, drawInto, make } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { LiveBoards } from "./boards.js";
import { listPages } from "./lists.js";

/** @import {Part} from "./programme.js" */
/** @import {Wall} from "./wall.js" */

/** @typedef {{part: Part, draw: () => Element}} Page */

export class View {
  boards = new LiveBoards();
  /** @type {Page[]} */
  pages = [];
  laidOutFor = "";
  layouts = 0;

  /** @param {Wall} wall */
  constructor(wall) {
    this.wall = wall;
  }

  draw() {
    const { wall } = this;
    const { parts, remark } = wall;
    if (!parts.length) return;
    this.layOut(parts, remark);
    const at = wall.pageAmong(this.pages.length);
    const { part, draw } = this.pages[at];
    this.drawFrame(part, at, this.pages.length);
    drawInto(byId("shown"), [this.layouts, at], () => [draw()]);
    this.boards.show(byId("shown"), wall.scenes);
    this.drawClock();
  }

  drawClock() {
    const { clock } = this.wall;
    const text = clock.isUp ? _("Time is up") : clock.text;
    const large = document.getElementById("large-clock");
    drawInto(byId("clock"), [text, !large], () => [!large && text]);
    if (large) drawInto(large, text, () => [text]);
    document.body.classList.toggle("time-up", clock.isUp);
  }

  /**
   * @param {Part[]} parts
   * @param {string} remark
   */
  layOut(parts, remark) {
    const shown = JSON.stringify([parts, remark, !this.wall.clock.text, innerWidth, innerHeight]);
    if (shown === this.laidOutFor) return;
    Object.assign(this, { laidOutFor: shown, layouts: this.layouts + 1 });
    this.pages = parts.flatMap((part) => {
      this.drawFrame(part, 98, 99); // With the widest page numbers, to measure the room left.
      return this.pagesOf(part).map((draw) => ({ part, draw }));
    });
  }

  /** @param {Part} part */
  pagesOf(part) {
    if ("lines" in part) return listPages(byId("room"), part);
    if ("games" in part) return this.boards.pages(byId("room"), part);
    const id = part.kind === "clock" && "large-clock";
    return [() => make("p", { class: "word", id }, part.text)];
  }

  /**
   * @param {Part} part
   * @param {number} at
   * @param {number} count
   */
  drawFrame({ heading }, at, count) {
    const { remark } = this.wall;
    const page = count > 1 ? _("Page {page} of {pages}", { page: at + 1, pages: count }) : "";
    drawInto(byId("heading"), heading, () => [heading]);
    drawInto(byId("remark"), remark, () => [remark]);
    drawInto(byId("page"), page, () => [page]);
    this.drawClock();
  }
}
