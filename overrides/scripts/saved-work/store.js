// A book's saved work. Each block has its own key, so that two tabs cannot overwrite each other's
// work.
import { parseEntry, VERSION } from "./format.js";

/** @typedef {import("./format.js").Entry} Entry */

const KEY_PATTERN = /^(coursebook work .*? )\["/;

/** The key prefixes of all books that have saved work on this origin. */
export function listStorePrefixes() {
  try {
    const prefixes = Object.keys(localStorage).flatMap((key) => KEY_PATTERN.exec(key)?.[1] ?? []);
    return [...new Set(prefixes)];
  } catch {
    return [];
  }
}

export class WorkStore {
  /** @type {Map<string, Entry | undefined>} Entries that storage rejected, kept in memory. */
  #unsavedEntries = new Map();

  /** @param {string} prefix of this book's keys */
  constructor(prefix) {
    this.prefix = prefix;
    /** The book's path on its host, or its name in an offline copy. */
    this.bookName = prefix.slice("coursebook work ".length, -1);
  }

  get isSaving() {
    return this.#unsavedEntries.size === 0;
  }

  /** @type {(page: string, id: string) => string} */
  #getKey = (page, id) => this.prefix + JSON.stringify([page, id]);

  /**
   * Read an entry. It is never cached, because another tab may have changed it.
   * @type {(page: string, id: string) => Entry | undefined}
   */
  getEntry(page, id) {
    const key = this.#getKey(page, id);
    if (this.#unsavedEntries.has(key)) return this.#unsavedEntries.get(key);
    try {
      const { version, entry } = JSON.parse(localStorage.getItem(key) ?? "");
      return parseEntry(entry, version);
    } catch {
      return undefined;
    }
  }

  /** @type {(page: string, id: string, entry: Entry | undefined) => void} */
  setEntry(page, id, entry) {
    const key = this.#getKey(page, id);
    try {
      if (entry) localStorage.setItem(key, JSON.stringify({ version: VERSION, entry }));
      else localStorage.removeItem(key);
      this.#unsavedEntries.delete(key);
    } catch {
      this.#unsavedEntries.set(key, entry);
    }
  }

  /** @returns {import("./format.js").Item[]} */
  listItems() {
    const keys = new Set(this.#unsavedEntries.keys());
    try {
      for (const key of Object.keys(localStorage))
        if (key.startsWith(`${this.prefix}[`)) keys.add(key);
    } catch {
      // Storage is blocked.
    }
    return [...keys].flatMap((key) => {
      try {
        const [page, id] = JSON.parse(key.slice(this.prefix.length));
        const entry = this.getEntry(page, id);
        return entry ? [/** @type {import("./format.js").Item} */ ([page, id, entry])] : [];
      } catch {
        return [];
      }
    });
  }
}
