// The photos of this tab. The latest is also in the browser's store, to outlast a reload.

import { flattened, loadPhoto, openPhoto } from "./files.js";

/** @import {Store} from "../../shared/store.js" */
/** @import {Photo} from "./files.js" */
/** @import {Point} from "./geometry.js" */

const MOST_PHOTOS = 3;

export class Album {
  /** @type {Map<string, Photo>} */
  photos = new Map();
  flat = { of: "", address: "" };

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /** @param {Blob} file */
  async add(file) {
    const [id, photo] = [String(Date.now()), await openPhoto(file)];
    this.photos = new Map([...this.photos, /** @type {const} */ ([id, photo])].slice(-MOST_PHOTOS));
    this.store.share("box:photo", { id, address: photo.address });
    return { id, photo };
  }

  /** Takes up the photo that was chosen before a reload, or in another tab. */
  async restore() {
    const { id, address } = this.store.get("box:photo") ?? {};
    if (id && !this.photos.has(id)) this.photos.set(id, await loadPhoto(address));
  }

  /** Takes the photo out of the browser's store. Undo still finds it until the tab is closed. */
  forget() {
    this.store.remove("box:photo");
  }

  /**
   * A photo's sheet as if seen from straight above, as a data URL.
   * @param {string} id
   * @param {Point[]} corners
   * @param {Point} size
   */
  fromAbove(id, corners, size) {
    const [photo, of] = [this.photos.get(id), JSON.stringify([id, corners, size])];
    if (photo && of !== this.flat.of) this.flat = { of, address: flattened(photo, corners, size) };
    return photo && this.flat.address;
  }
}
