// Merges a file's items into the saved work, counts what changed, and undoes imports.
import { findBlock } from "./book-index.js";
import { CONTENTS_ID } from "./format.js";
import { listCodeVersions, mergeEntries, rankResult } from "./merge.js";
import { relocateItems } from "./relocation.js";
import { StoredRecord } from "./stored-record.js";

/** @typedef {import("./format.js").Entry} Entry */
/** @typedef {import("./format.js").Item} Item */
/** @typedef {{page: string, id: string, before?: Entry, after?: Entry}} Change */
/**
 * @typedef {object} ImportReport
 * @property {number} resultCount results that improved
 * @property {number} codeCount blocks that now show imported code or text
 * @property {number} versionCount blocks that kept their code and gained other versions
 * @property {number} outdatedCount results for a version of a block that has since changed
 * @property {number} unmatchedCount items for which the book has no block
 */

/** @type {(entry: Entry | undefined) => string} The fields that only the reader's actions change. */
const serializeWork = (entry) =>
  JSON.stringify(entry && [entry.modified, entry.result, entry.answer, entry.code, entry.history]);

/** @type {(before: Item[], after: Item[]) => Change[]} */
function diffItems(before, after) {
  /** @type {Map<string, Change>} */
  const changes = new Map();
  for (const [side, items] of Object.entries({ before, after })) {
    for (const [page, id, entry] of items) {
      const key = JSON.stringify([page, id]);
      changes.set(key, { ...changes.get(key), page, id, [side]: entry });
    }
  }
  return [...changes.values()].filter(
    (change) => JSON.stringify(change.before) !== JSON.stringify(change.after),
  );
}

export class Importer {
  /** @param {import("./page-work.js").PageWork} work */
  constructor(work) {
    this.work = work;
    /** @type {StoredRecord<{imports: Change[][]}>} This tab's imports, oldest first. */
    this.undoLog = new StoredRecord("sessionStorage", `coursebook-imports ${work.store.bookName}`);
  }

  get #imports() {
    const { imports } = this.undoLog.readFields();
    return Array.isArray(imports) ? imports : [];
  }

  get canUndo() {
    return this.#imports.length > 0;
  }

  /** @type {(items: Item[]) => ImportReport} */
  importItems(items) {
    const { store, index } = this.work;
    const snapshot = store.listItems();
    const relocated = relocateItems(items, index);
    for (const [page, id, entry] of relocated) {
      store.setEntry(page, id, mergeEntries(store.getEntry(page, id), entry));
      if (!store.getEntry(page, CONTENTS_ID))
        store.setEntry(page, CONTENTS_ID, { kind: "contents" });
    }
    this.work.reconcileWithBook();
    const changes = diffItems(snapshot, store.listItems());
    const workChanges = changes.filter(({ id }) => id !== CONTENTS_ID);
    if (workChanges.length) this.undoLog.updateFields({ imports: [...this.#imports, changes] });

    /** @type {(page: string, id: string, entry: Entry) => boolean} */
    const hasBlock = (page, id, entry) =>
      Boolean(findBlock(index, [page, id, entry])) || (index.isPartial && !index.pages.has(page));
    const report = { resultCount: 0, codeCount: 0, versionCount: 0, outdatedCount: 0 };
    for (const { page, id, before, after } of workChanges) {
      if (!after || !hasBlock(page, id, after)) continue;
      if (after.kind !== "cell" && rankResult(after) > rankResult(before)) report.resultCount++;
      else if (after.attempts?.some((attempt) => rankResult(attempt) > rankResult(after))) {
        report.outdatedCount++;
      }
      if (after.code !== before?.code) report.codeCount++;
      else if (listCodeVersions(after).length > listCodeVersions(before).length) {
        report.versionCount++;
      }
    }
    const unmatched = relocated.filter(
      ([page, id, entry]) =>
        id !== CONTENTS_ID && store.getEntry(page, id) && !hasBlock(page, id, entry),
    );
    return { ...report, unmatchedCount: unmatched.length };
  }

  /**
   * Revert the last import, except in blocks that the reader has changed since.
   * @returns {number} the number of those blocks
   */
  undoLastImport() {
    const { store } = this.work;
    const imports = this.#imports;
    let changedBlockCount = 0;
    for (const { page, id, before, after } of imports.at(-1) ?? []) {
      if (id === CONTENTS_ID) continue;
      if (serializeWork(store.getEntry(page, id)) === serializeWork(after))
        store.setEntry(page, id, before);
      else changedBlockCount++;
    }
    for (const { page, id, before } of imports.at(-1) ?? []) {
      const hasWork = store.listItems().some((item) => item[0] === page && item[1] !== CONTENTS_ID);
      if (id === CONTENTS_ID && (before || !hasWork)) store.setEntry(page, id, before);
    }
    this.undoLog.updateFields({ imports: imports.slice(0, -1) });
    this.work.reconcileWithBook();
    return changedBlockCount;
  }
}
