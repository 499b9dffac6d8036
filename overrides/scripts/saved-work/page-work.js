// The saved work of the current page.
import { applyBlockVersions, createBookIndex, findBlock } from "./book-index.js";
import { CONTENTS_ID } from "./format.js";
import { isEmptyEntry, listCodeVersions, recordAttempt } from "./merge.js";
import { findMoves, moveItems } from "./relocation.js";
import { computeSimilarity } from "./similarity.js";
import { StoredRecord } from "./stored-record.js";

/** @typedef {import("./format.js").Entry} Entry */
/** @typedef {{id: string, kind: Entry["kind"], version?: string}} WorkOwner a block, or a model's file */

const MIN_SIMILARITY = 0.4;

export class PageWork {
  /** @type {{id: string | undefined, listener: () => void, lastJson: string}[]} */
  #watchers = [];
  /** The block that was changed last, in this tab. */
  lastChangedId = "";

  /**
   * @param {import("./store.js").WorkStore} store
   * @param {object} page
   * @param {import("../shared/protocol.js").Payload} page.payload
   * @param {AbortSignal} page.pageSignal
   * @param {import("./book-index.js").SerializedIndex} [page.bookIndex] absent from a partial build
   */
  constructor(store, { payload, pageSignal, bookIndex }) {
    this.store = store;
    this.payload = payload;
    this.language = payload.language;
    this.index = createBookIndex(payload, bookIndex);
    /**
     * `blocks`: by edition and page, the block ids at the last visit. `handledBooks`: the other
     * books whose work was imported or declined. `exported`: the time of the last export.
     * @type {StoredRecord<{
     *   blocks: Record<string, Record<string, string[]>>, handledBooks: string[], exported: number
     * }>}
     */
    this.metadata = new StoredRecord("localStorage", `coursebook-book ${store.bookName}`);
    this.tasks = payload.tasks ?? [];
    /** The blocks that count towards progress. */
    this.graded = this.tasks.filter(({ kind }) => kind !== "cell").map(({ id }) => id);
    this.reconcileWithBook();
    // A tab that was frozen, or in the back/forward cache, has missed the storage events.
    for (const type of ["storage", "pageshow", "focus"]) {
      window.addEventListener(type, () => this.#notifyWatchers(), { signal: pageSignal });
    }
  }

  /** @param {string} id */
  getEntry(id) {
    return this.store.getEntry(this.payload.page, id);
  }

  /** @type {(id: string, entry: Entry | undefined) => void} */
  #setEntry(id, entry) {
    this.store.setEntry(this.payload.page, id, entry);
  }

  /**
   * Apply `changes` to the entry. A `result` never replaces a better one: see recordAttempt.
   * @param {WorkOwner} owner
   * @param {Partial<Entry>} changes
   */
  updateEntry({ id, kind, version }, changes) {
    const saved = { ...this.getEntry(id), kind };
    const versions = version ? { [this.language]: version } : undefined;
    const entry = changes.result
      ? recordAttempt(saved, { result: changes.result, answer: changes.answer, versions })
      : { ...saved, ...changes };
    this.#setEntry(id, isEmptyEntry(entry) ? undefined : { ...entry, modified: Date.now() });
    this.lastChangedId = id;
    if (!this.getEntry(CONTENTS_ID)) {
      this.#writeContents();
      this.#recordBlocks();
    }
    this.#notifyWatchers(id);
    if ("result" in changes) window.dispatchEvent(new Event("coursebook-work"));
  }

  /** @type {(page: string, id: string) => void} */
  discardEntry(page, id) {
    this.store.setEntry(page, id, undefined);
    this.#notifyWatchers();
  }

  /**
   * @param {string | undefined} id undefined to watch all entries
   * @param {() => void} listener
   */
  watchEntry(id, listener) {
    this.#watchers.push({ id, listener, lastJson: id ? JSON.stringify(this.getEntry(id)) : "" });
  }

  /** @param {string} [updatedId] its watchers are notified even if the entry is unchanged */
  #notifyWatchers(updatedId) {
    for (const watcher of this.#watchers) {
      const json = watcher.id ? JSON.stringify(this.getEntry(watcher.id)) : "";
      if (watcher.id && watcher.id !== updatedId && json === watcher.lastJson) continue;
      watcher.lastJson = json;
      watcher.listener();
    }
  }

  #writeContents() {
    const blocks = this.tasks.map(({ id }) => id);
    this.#setEntry(CONTENTS_ID, {
      kind: "contents",
      graded: this.graded,
      blocks,
      scope: this.index.scope,
    });
  }

  /** @param {import("../shared/protocol.js").FigureSpec} spec */
  listModelFiles({ figure, sources }) {
    const { files } = this.payload.dependencies.install;
    return Object.entries(sources).map(([path, storageName]) => {
      const name = storageName.split("/").slice(-2).join("/");
      return { id: `${figure.id}/${storageName}`, path, name, source: files[path] };
    });
  }

  /** Return the reader's code for blocks that the page no longer has. */
  listOrphans() {
    const figures = this.payload.groups.flatMap((group) => group.figures);
    const owners = [...this.tasks, ...figures.flatMap((spec) => this.listModelFiles(spec))];
    const ids = new Set(owners.map(({ id }) => id));
    return this.store
      .listItems()
      .filter(([page, id, entry]) => {
        if (page !== this.payload.page || !listCodeVersions(entry).length) return false;
        return entry.kind === "text" ? !findBlock(this.index, [page, id, entry]) : !ids.has(id);
      })
      .map(([page, id, entry]) => ({ page, id, entry }));
  }

  /** Return the reader's code for pages that the book no longer has. */
  listRemovedPageWork() {
    if (this.index.isPartial) return [];
    return this.store
      .listItems()
      .filter(([page, , entry]) => {
        const isRemoved = page !== this.payload.page && !this.index.pages.has(page);
        const scope = this.store.getEntry(page, CONTENTS_ID)?.scope ?? "";
        return isRemoved && scope === this.index.scope && listCodeVersions(entry).length > 0;
      })
      .map(([page, id, entry]) => ({ page, id, entry }));
  }

  /**
   * Move orphaned work to the most similar new block: a default id changes with the block's code.
   */
  #adoptOrphans() {
    const knownIds = this.getEntry(CONTENTS_ID)?.blocks ?? [];
    const newTasks = this.tasks.filter(({ id }) => !knownIds.includes(id));
    const pairs = this.listOrphans().flatMap(({ id, entry }) =>
      newTasks
        .filter(({ kind }) => kind === entry.kind)
        .map((task) => {
          const bases = Object.values(entry.bases ?? {});
          const score = Math.max(...bases.map((base) => computeSimilarity(base, task.code ?? "")));
          return { from: id, to: task.id, score };
        }),
    );
    for (const { from, to, score } of pairs.sort((a, b) => b.score - a.score)) {
      if (score < MIN_SIMILARITY || !this.getEntry(from) || this.getEntry(to)) continue;
      this.#setEntry(to, this.getEntry(from));
      this.#setEntry(from, undefined);
    }
  }

  /** Migrate saved or imported work to the book's current pages and blocks. */
  reconcileWithBook() {
    if (this.store.listItems().length) {
      const knownBlocks = this.metadata.readFields().blocks?.[this.#editionKey];
      moveItems(this.store, findMoves(this.store.listItems(), this.index, knownBlocks));
      const hasWork = this.store.listItems().some(([page]) => page === this.payload.page);
      if (hasWork) {
        this.#adoptOrphans();
        this.#writeContents();
      }
      applyBlockVersions(this.store, this.index);
      this.#recordBlocks();
    }
    this.#notifyWatchers();
    window.dispatchEvent(new Event("coursebook-work"));
  }

  get #editionKey() {
    return `${this.index.scope}/${this.language}`;
  }

  /** Record which blocks exist now, so that a later build's new blocks can be identified. */
  #recordBlocks() {
    if (this.index.isPartial) return;
    const pages = [...this.index.pages].map(([page, blocks]) => [page, [...blocks.keys()]]);
    const edition = { [this.#editionKey]: Object.fromEntries(pages) };
    this.metadata.updateFields({ blocks: { ...this.metadata.readFields().blocks, ...edition } });
  }
}
