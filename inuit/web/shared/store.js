// What a browser keeps for all its tabs. What it will not keep stays in this tab's memory.

const PREFIX = "inuit:";

export class Store {
  /** @type {Map<string, string>} */
  unkept = new Map();
  /** Parsed values, so that a large one is not parsed for every tap. */
  parsed = /** @type {Map<string, {text: string, value: unknown}>} */ (new Map());

  /** @param {Storage | null} storage */
  constructor(storage) {
    this.storage = storage;
  }

  /** Whether all of it will outlast this tab. */
  get isLasting() {
    return this.unkept.size === 0;
  }

  /**
   * The value under a key, or null. It is shared between callers, so they must not change it.
   * @param {string} key
   * @returns {any}
   */
  get(key) {
    const text = this.unkept.get(key) ?? this.storage?.getItem(PREFIX + key) ?? "null";
    if (this.parsed.get(key)?.text !== text) this.parsed.set(key, { text, value: parse(text) });
    return this.parsed.get(key)?.value;
  }

  /**
   * @param {string} key
   * @param {unknown} value Null removes it.
   */
  set(key, value) {
    if (value === null) this.remove(key);
    else if (this.share(key, value)) this.unkept.delete(key);
    else this.unkept.set(key, JSON.stringify(value));
  }

  /**
   * Stores a value only where other tabs see it. Returns false if that cannot be done.
   * @param {string} key
   * @param {unknown} value
   */
  share(key, value) {
    try {
      this.storage?.setItem(PREFIX + key, JSON.stringify(value));
      return this.storage !== null;
    } catch {
      return false;
    }
  }

  /** @param {string} key */
  remove(key) {
    this.unkept.delete(key);
    this.parsed.delete(key);
    this.storage?.removeItem(PREFIX + key);
  }

  /** @param {string} start How the keys begin. */
  keys(start) {
    const { storage } = this;
    const stored = Array.from({ length: storage?.length ?? 0 }, (_key, at) => storage?.key(at));
    const own = stored.flatMap((key) => (key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return [...new Set([...own, ...this.unkept.keys()])].filter((key) => key.startsWith(start));
  }
}

/**
 * The browser's store, or the tab's. With cookies switched off, even asking for it fails.
 * @param {"localStorage" | "sessionStorage"} [which]
 */
export function browserStore(which = "localStorage") {
  try {
    return new Store(window[which]);
  } catch {
    return new Store(null);
  }
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
