// Finds where saved work belongs after the author has renamed a page or moved a block to another.
// Ids are unique only within a page, so an equal id alone is not enough evidence.
import { findBlock, getBlockId } from "./book-index.js";
import { CONTENTS_ID } from "./format.js";
import { mergeEntries } from "./merge.js";
import { computeSimilarity } from "./similarity.js";

/** @typedef {import("./format.js").Item} Item */
/** @typedef {import("./book-index.js").BookIndex} BookIndex */
/** @typedef {(page: string, blockId: string) => boolean} IsKnown whether a block already existed */

const MIN_SHARED_BLOCK_RATIO = 0.5;
const CONTENT_HASH_ID = /^(cell|exercise|quiz)-[0-9a-f]{6}$/;

/**
 * Compare the content that `item` was saved for with the block of the same id on `page`.
 * @type {(index: BookIndex, item: Item, page: string) => -1 | 0 | 1} 1 if equal, 0 if unknown
 */
export function compareContent(index, [, id, entry], page) {
  const block = findBlock(index, [page, id, entry]);
  if (!block) return 0;
  if (CONTENT_HASH_ID.test(id)) return 1;
  const savedVersion = entry.versions?.[index.language];
  if (!savedVersion || !block.version) return 0;
  return savedVersion === block.version ? 1 : -1;
}

/** @type {(items: Item[]) => Set<string>} The ids of the blocks that one page's `items` mention. */
export const listBlockIds = (items) =>
  new Set(
    items.flatMap(([, id, entry]) => (id === CONTENTS_ID ? entry.blocks : getBlockId(id)) ?? []),
  );

/**
 * The page that has most of the blocks of a removed page.
 * @type {(items: Item[], index: BookIndex, isKnown: IsKnown) => string | undefined}
 */
function findRenamedPage(items, index, isKnown) {
  const savedIds = listBlockIds(items);
  const candidates = [...index.pages].flatMap(([page, blocks]) => {
    const ids = [...blocks.keys()].filter(
      (id) => savedIds.has(id) || blocks.get(id)?.kind !== "figure",
    );
    const sharedCount = ids.filter((id) => savedIds.has(id) && !isKnown(page, id)).length;
    const ratio = (2 * sharedCount) / (ids.length + savedIds.size || 1);
    const agreement = items.reduce((sum, item) => sum + compareContent(index, item, page), 0);
    if (ratio < MIN_SHARED_BLOCK_RATIO || agreement < 0) return [];
    return [{ page, agreement, ratio, nameSimilarity: computeSimilarity(page, items[0][0]) }];
  });
  /** @type {(a: (typeof candidates)[0], b: (typeof candidates)[0]) => number} */
  const compareCandidates = (a, b) =>
    b.agreement - a.agreement || b.ratio - a.ratio || b.nameSimilarity - a.nameSimilarity;
  const [best, second] = candidates.sort(compareCandidates);
  return second && compareCandidates(best, second) === 0 ? undefined : best?.page;
}

/**
 * The one page that has gained the block of `item`.
 * @type {(item: Item, index: BookIndex, isKnown: IsKnown, isExact: boolean) => string | undefined}
 *   `isExact`: whether `isKnown` covers the whole book, and not just the pages with saved work
 */
function findMovedBlock(item, index, isKnown, isExact) {
  const [, id, entry] = item;
  const candidates = [...index.pages.keys()].filter(
    (page) =>
      findBlock(index, [page, id, entry]) &&
      !isKnown(page, getBlockId(id)) &&
      compareContent(index, item, page) >= (isExact ? 0 : 1),
  );
  return candidates.length === 1 ? candidates[0] : undefined;
}

/**
 * The new page of each of `items` whose block has moved.
 * @param {Item[]} items all the items of one store or file
 * @param {BookIndex} index
 * @param {Record<string, string[]>} [knownBlocks] block ids by page when `items` were last in use
 * @returns {Map<Item, string>}
 */
export function findMoves(items, index, knownBlocks) {
  /** @type {Map<Item, string>} */
  const moves = new Map();
  if (index.isPartial) return moves;
  const itemsByPage = groupByPage(items);
  const knownIds = new Map(Object.entries(knownBlocks ?? {}));
  /** @type {IsKnown} */
  const isKnown = (page, id) =>
    [knownIds.get(page)].flat().includes(id) || listBlockIds(itemsByPage.get(page) ?? []).has(id);
  for (const [page, pageItems] of itemsByPage) {
    const scope = pageItems.find(([, id]) => id === CONTENTS_ID)?.[2].scope ?? index.scope;
    if (scope !== index.scope) continue;
    const isRemoved = !index.pages.get(page)?.size;
    const renamedPage = isRemoved ? findRenamedPage(pageItems, index, isKnown) : undefined;
    for (const item of pageItems) {
      const [, id, entry] = item;
      const isPlaced = id === CONTENTS_ID || findBlock(index, [renamedPage ?? page, id, entry]);
      const movedTo = isPlaced ? undefined : findMovedBlock(item, index, isKnown, !!knownBlocks);
      const target = movedTo ?? renamedPage;
      if (target !== undefined) moves.set(item, target);
    }
  }
  return moves;
}

/** @param {Item[]} items */
export function groupByPage(items) {
  const pages = new Set(items.map(([page]) => page));
  return new Map([...pages].map((page) => [page, items.filter((item) => item[0] === page)]));
}

/** @type {(items: Item[], index: BookIndex) => Item[]} `items`, each under its current page. */
export function relocateItems(items, index) {
  const moves = findMoves(items, index);
  return items.map((item) => [moves.get(item) ?? item[0], item[1], item[2]]);
}

/**
 * @param {import("./store.js").WorkStore} store
 * @param {Map<Item, string>} moves from findMoves
 */
export function moveItems(store, moves) {
  for (const [[page, id, entry], target] of moves) {
    store.setEntry(target, id, mergeEntries(store.getEntry(target, id), entry));
    // Progress is shown only for a page that has a contents entry.
    if (id !== CONTENTS_ID && !store.getEntry(target, CONTENTS_ID)) {
      store.setEntry(target, CONTENTS_ID, { kind: "contents" });
    }
    // If storage refused the copy, the original is the only one that survives a reload.
    if (store.isSaving) store.setEntry(page, id, undefined);
  }
}
