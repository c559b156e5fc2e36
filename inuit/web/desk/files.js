// Printouts and downloads, which only a request with the key can get; and files that are sent.

import { Unreachable } from "../shared/backend.js";
import { button } from "../shared/controls.js";
import { saveAs } from "../shared/files.js";
import { backend } from "../shared/page.js";
import { inNewTab } from "../shared/tabs.js";

/** @import {ImportedView} from "../shared/python.js" */
/** @import {Controls} from "./view.js" */

/**
 * @param {string} title
 * @param {string} path
 * @param {object} [body]
 */
export function openPrintout(title, path, body) {
  return inNewTab(title, async () => URL.createObjectURL(await fetchFile(path, body)));
}

/**
 * @param {Controls} controls
 * @param {string} label
 * @param {string} kind One of the printouts, with any query.
 * @param {boolean} [isMain]
 */
export function printButton({ desk, run }, label, kind, isMain = false) {
  const print = () => run(() => openPrintout(label, `${desk.day?.path}/printouts/${kind}`));
  return button(label, print, { class: isMain && "main" });
}

/**
 * @param {Controls} controls
 * @param {string} label
 * @param {string | (() => string)} path A function is asked at the click.
 * @param {string} name
 * @param {boolean} [isMain]
 */
export function saveButton({ run }, label, path, name, isMain = false) {
  const save = async () => saveAs(await fetchFile(typeof path === "string" ? path : path()), name);
  return button(label, () => run(save), { class: isMain && "main" });
}

/**
 * Takes a record or an archive into the store, and returns the names of what it held.
 * @param {File} file
 * @returns {Promise<string[]>}
 */
export async function importFile(file) {
  const name = encodeURIComponent(file.name.replace(/\.\w+$/, "").slice(0, 100) || "game");
  /** @type {ImportedView[]} */
  const imported = await backend.post(`records?name=${name}`, file);
  return imported.map((it) => it.game);
}

/**
 * Fetches without the usual timeout, as a large file or an answer about many games can be slow.
 * @param {string} path
 * @param {object} [body]
 */
export async function fetchFile(path, body) {
  const response = await backend.request(path, { body, signal: new AbortController().signal });
  return response.blob().catch(() => Promise.reject(new Unreachable()));
}
