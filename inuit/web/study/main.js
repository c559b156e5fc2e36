// Starts the study page, and shows the screen that its address names.

import { untilAnswered, whyNot } from "../shared/backend.js";
import { ignoreDoubleTaps, onEscape } from "../shared/controls.js";
import { byId, make } from "../shared/dom.js";
import { isPortable } from "../shared/host.js";
import * as page from "../shared/page.js";
import { closePanel } from "../shared/panel.js";
import { browserStore } from "../shared/store.js";
import { _ } from "../shared/words.js";
import { showHome } from "./home.js";
import { KeptLessons } from "./kept-lessons.js";
import { openFile, openFiles } from "./opening.js";
import { showSheet } from "./sheet.js";
import { Study } from "./study.js";
import { StudyScreen } from "./view.js";

/** @import {Source} from "./kept-lessons.js" */
/** @import {ReasonView, StudyView} from "../shared/python.js" */

const { backend, store, notify } = page;
const SCREENS = ["home", "sheet", "waiting", "table"];
const TITLE = document.title;

/** What the screens have in common. */
export class App {
  lessons = new KeptLessons(store, browserStore("sessionStorage"));
  /** @type {StudyScreen | null} */
  screen = null;
  isRunning = false;
  /** Counts what was shown, so that a slow answer does not take the place of a later screen. */
  shown = 0;

  get study() {
    return this.screen?.study ?? null;
  }

  /** Makes a change and draws, or says why not. @param {() => unknown} change */
  act = async (change) => {
    notify();
    try {
      const changing = change();
      this.draw();
      await changing;
    } catch (error) {
      notify(whyNot(error));
    }
    this.draw();
  };

  /** The same for what takes a while, and must not begin twice. @param {() => Promise<unknown>} action */
  run = async (action) => {
    if (this.isRunning) return;
    this.isRunning = true;
    document.body.classList.add("busy");
    await this.act(action).finally(() => {
      this.isRunning = false;
      document.body.classList.remove("busy");
    });
  };

  chooseFiles = () => picker.click();

  draw() {
    if (page.isOpen()) this.screen?.draw();
  }

  /**
   * @param {StudyView} view
   * @param {Source} source
   */
  begin(view, source) {
    const id = this.lessons.add(view, source);
    this.goTo({ lesson: id });
    this.showLesson(id, view);
    if (view.hides_names && !view.knows_names) {
      page.showDone(_("This lesson was saved without names, and cannot hide any that you type."));
    } else if (this.lessons.hasEarlierWork(id)) {
      page.showDone(_("This is a fresh copy. Your earlier lesson is on the start page."));
    }
  }

  /**
   * A sheet from a file is mended in a draft of its own, so that one that is half typed stays.
   * @param {string} text
   * @param {ReasonView[]} errors
   */
  mendSheet(text, errors) {
    store.set("sheet:file", text);
    this.goTo({ sheet: "file" });
    this.turnTo("sheet");
    showSheet(this, "sheet:file").goTo(errors[0]?.line);
  }

  /** Shows what the address names. */
  async show() {
    const address = new URLSearchParams(location.hash.slice(1));
    const [id, sheet, stored] = ["lesson", "sheet", "stored"].map((it) => address.get(it));
    if (id && id === this.study?.id) return this.act(() => this.screen?.lessonView?.readAddress());
    closePanel();
    if (id || stored || address.has("file")) return this.fetchLesson(id, stored);
    this.turnTo(sheet ? "sheet" : "home");
    if (sheet) showSheet(this, `sheet:${sheet}`).goTo();
    else await page.attempt(() => showHome(this));
  }

  /**
   * @param {string | null} id One that this browser keeps.
   * @param {string | null} stored A stored game. With neither, the file that `inuit open` was given.
   */
  async fetchLesson(id, stored) {
    const own = this.turnTo("waiting");
    const kept = id && this.lessons.get(id);
    const ask = () => {
      if (kept) return backend.post("study/views", { lesson: kept.lesson });
      return backend.get(stored ? `study/games/${encodeURIComponent(stored)}` : "study/file");
    };
    if (id && !kept) notify(_("This browser does not have that lesson. Open its file."));
    const answer =
      id && !kept ? null : await page.attempt(() => untilAnswered(ask, page.showConnection));
    if (own !== this.shown) return;
    if (id && answer) return this.showLesson(id, answer);
    if (answer && stored) return this.begin(answer, isPortable ? "browser" : "file");
    this.goTo({});
    this.show();
    if (answer) this.run(() => openFile(this, answer));
  }

  /**
   * @param {string} id
   * @param {StudyView} view
   */
  showLesson(id, view) {
    this.turnTo("table");
    const study = new Study(backend, this.lessons, id, view, () => this.draw());
    this.screen = new StudyScreen(study, this.act, this.chooseFiles);
    this.draw();
  }

  /** @param {Record<string, string>} values */
  goTo(values) {
    // Back must not return to an address that opens another copy, or nothing.
    const change = byId("waiting").hidden ? "pushState" : "replaceState";
    history[change](null, "", page.addressOfPage("study", values));
  }

  /** @param {string} screen */
  turnTo(screen) {
    if (this.study) this.study.reviewing = null;
    this.screen?.close();
    this.screen = null;
    byId("sheet").replaceChildren(); // Its board has drawings with the same ids as a lesson's.
    for (const it of SCREENS) byId(it).hidden = it !== screen;
    byId("bar").hidden = screen !== "table";
    document.title = TITLE;
    this.shown += 1;
    return this.shown;
  }
}

const app = new App();
const picker = /** @type {HTMLInputElement} */ (
  make("input", { id: "picker", type: "file", multiple: true, hidden: true })
);

/** @param {FileList | null | undefined} chosen */
function take(chosen) {
  const files = [...(chosen ?? [])];
  picker.value = "";
  closePanel();
  if (app.study?.isDrafting) notify(_("First keep or cancel what you have begun."));
  else app.run(() => openFiles(app, files));
}

byId("main").append(picker);
picker.addEventListener("change", () => take(picker.files));
ignoreDoubleTaps();
onEscape(closePanel);
addEventListener("hashchange", () => page.isOpen() && app.show());
// Without these, a file that is dropped on the page would be opened in its place.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  take(event.dataTransfer.files);
});
addEventListener("storage", ({ key }) => {
  const { study } = app;
  if (study && key?.endsWith(`:lesson:${study.id}`)) app.act(() => study.catchUp());
});
addEventListener("beforeunload", (event) => {
  const isUnsaved = app.lessons.all().some((it) => !it.isSaved);
  if (app.study?.pending || (!app.lessons.areLasting && isUnsaved)) event.preventDefault();
});
new ResizeObserver(([{ target }]) => {
  byId("table")?.style.setProperty("--above", `${target.getBoundingClientRect().height}px`);
}).observe(byId("bar"));
app.show();
