// The blocks of every page in this edition, and how saved entries correspond to them.
import { CONTENTS_ID } from "./format.js";
import { selectResultForVersion } from "./merge.js";

/** @typedef {import("./format.js").Item} Item */
/** @typedef {{kind: string, version?: string}} Block `kind` is a task's kind, or "figure" */
/**
 * What coursebook/output/book_index.py writes into a page.
 * @typedef {{scope: string, pages: Record<string, ({id: string} & Block)[]>}} SerializedIndex
 */
/**
 * @typedef {object} BookIndex
 * @property {Map<string, Map<string, Block>>} pages blocks by page and id
 * @property {string} language of the blocks' versions
 * @property {string} scope "" in a book and its translations; the directory of a companion
 * @property {boolean} isPartial whether `pages` has only the current page
 */

/**
 * @param {Pick<import("../shared/protocol.js").Payload, "page" | "language" | "tasks" | "groups">} payload
 * @param {SerializedIndex | undefined} serialized
 * @returns {BookIndex}
 */
export function createBookIndex({ page, language, tasks = [], groups }, serialized) {
  const figureIds = groups.flatMap(({ figures }) => figures.map(({ figure }) => figure.id));
  const pageBlocks = [...tasks, ...figureIds.map((id) => ({ id, kind: "figure" }))];
  /** @type {BookIndex["pages"]} */
  const pages = new Map();
  for (const [path, blocks] of Object.entries({ ...serialized?.pages, [page]: pageBlocks })) {
    pages.set(path, new Map(blocks.map((block) => [block.id, block])));
  }
  return { pages, language, scope: serialized?.scope ?? "", isPartial: !serialized };
}

/** @param {string} entryId a block's id, or FIGURE/NAME for a model file or a text box */
export const getBlockId = (entryId) => entryId.split("/")[0];

/** @type {(kind: string) => string} A quiz can gain or lose `reveals` and keep its answers. */
const normalizeKind = (kind) => ({ model: "figure", text: "figure", guess: "quiz" })[kind] ?? kind;

/** @type {(index: BookIndex, item: Item) => Block | undefined} */
export function findBlock(index, [page, id, entry]) {
  const block = index.pages.get(page)?.get(getBlockId(id));
  return block && normalizeKind(block.kind) === normalizeKind(entry.kind) ? block : undefined;
}

/**
 * Select each entry's result for its block's current version, and update each page's `graded` list.
 * @param {import("./store.js").WorkStore} store
 * @param {BookIndex} index
 */
export function applyBlockVersions(store, index) {
  for (const [page, id, entry] of store.listItems()) {
    const blocks = index.pages.get(page);
    const version = blocks?.get(id)?.version;
    let updated = version ? selectResultForVersion(entry, index.language, version) : entry;
    if (id === CONTENTS_ID && blocks && (entry.scope ?? index.scope) === index.scope) {
      const graded = [...blocks].filter(([, { kind }]) => kind !== "cell" && kind !== "figure");
      updated = { ...entry, graded: graded.map(([blockId]) => blockId) };
    }
    if (JSON.stringify(updated) !== JSON.stringify(entry)) store.setEntry(page, id, updated);
  }
}
