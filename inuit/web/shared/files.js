// Reads a file that was chosen, and hands one to the browser's downloads.

import { Unreachable } from "./backend.js";
import { make } from "./dom.js";
import { _ } from "./words.js";

/**
 * Downloads a file, and returns the sentence that says where it is.
 * @param {Blob} content
 * @param {string} name
 */
export function saveAs(content, name) {
  const href = URL.createObjectURL(content);
  /** @type {HTMLElement} */ (make("a", { href, download: name })).click();
  return _('"{name}" is among your downloads.', { name });
}

const LONGEST_FILE_NAME = 60;

/**
 * A name that every system takes for a file, without an ending.
 * @param {string} title
 */
export function fileNameFrom(title) {
  const plain = [...title.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")].slice(0, LONGEST_FILE_NAME);
  return plain.join("").replace(/^-|-$/g, "") || "inuit";
}

/**
 * Windows' PowerShell writes UTF-16, which `Blob.text` does not notice.
 * @param {Blob} file
 */
export function textOf(file) {
  return read((reader) => reader.readAsText(file));
}

/** @param {Blob} file */
export async function inBase64(file) {
  return (await read((reader) => reader.readAsDataURL(file))).split(",")[1] ?? "";
}

/**
 * @param {(reader: FileReader) => void} begin
 * @returns {Promise<string>}
 */
function read(begin) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Unreachable(_("The file cannot be read. Choose it again.")));
    reader.onload = () => resolve(String(reader.result));
    begin(reader);
  });
}
