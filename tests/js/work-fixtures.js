// In-memory browser storage and small books for the tests of overrides/scripts/saved-work.
import { Draft } from "../../overrides/scripts/saved-work/draft.js";
import { parseWorkFile, serializeWorkFile } from "../../overrides/scripts/saved-work/format.js";
import { Importer } from "../../overrides/scripts/saved-work/importer.js";
import { PageWork } from "../../overrides/scripts/saved-work/page-work.js";
import { WorkStore } from "../../overrides/scripts/saved-work/store.js";

export const STARTER_CODE = "starter = 0";

class MemoryStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** Install empty storage, as in a new browser profile. */
export function resetBrowser() {
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(globalThis, name, { value: new MemoryStorage(), configurable: true });
  }
}

export const createQuiz = (id, version = `${id}-v1`) => ({ id, kind: "quiz", version });
export const createCell = (id) => ({ id, kind: "cell", code: STARTER_CODE });
export const createExercise = (id, version = `${id}-v1`) => ({
  ...createCell(id),
  kind: "exercise",
  version,
});

/** Load `page` of the book whose blocks, by page, are `pages`. */
export function openPage(pages, page, { bookName = "/book/", language = "en", scope = "" } = {}) {
  globalThis.window = new EventTarget();
  const payload = { page, language, tasks: pages[page], groups: [] };
  const store = new WorkStore(`coursebook work ${bookName} `);
  return new PageWork(store, { payload, bookIndex: { scope, pages } });
}

export const createDraft = (work, task) => new Draft(work, task, STARTER_CODE);
export const exportWork = (work) => serializeWorkFile(work.store.listItems());
export const importWork = (work, text) => new Importer(work).importItems(parseWorkFile(text));

/** A seeded linear congruential generator. Returns a function that picks an element of a list. */
export function createPicker(seed) {
  let state = seed;
  return (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}
