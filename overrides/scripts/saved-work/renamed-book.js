// Finds this book's work under another storage prefix, where it stays when the book is renamed.
import { findBlock } from "./book-index.js";
import { CONTENTS_ID } from "./format.js";
import { compareContent, groupByPage, listBlockIds, relocateItems } from "./relocation.js";
import { listStorePrefixes, WorkStore } from "./store.js";
import { StoredRecord } from "./stored-record.js";

/** @typedef {import("./format.js").Item} Item */

/**
 * Whether `items` were saved for this book: more than half of the blocks that their book is known
 * to have had are in `index`, and their contents agree more often than they differ.
 * @param {Item[]} items already relocated
 * @param {import("./book-index.js").BookIndex} index
 * @param {string[]} knownIds the block ids of the other book's pages that have no saved work
 */
function isSameBook(items, index, knownIds) {
  const workItems = items.filter(([, id]) => id !== CONTENTS_ID);
  if (!workItems.some((item) => findBlock(index, item))) return false;
  const allIds = new Set([...index.pages.values()].flatMap((blocks) => [...blocks.keys()]));
  const matches = [...groupByPage(items)].flatMap(([page, pageItems]) =>
    [...listBlockIds(pageItems)].map((id) => index.pages.get(page)?.has(id)),
  );
  matches.push(...knownIds.map((id) => allIds.has(id)));
  const agreement = workItems.reduce((sum, item) => sum + compareContent(index, item, item[0]), 0);
  return agreement >= 0 && matches.filter(Boolean).length > matches.length / 2;
}

/**
 * The first other book on this origin whose work fits this one and has not been handled yet.
 * @param {import("./page-work.js").PageWork} work
 * @returns {{bookName: string, items: Item[], isVerified: boolean} | undefined} `isVerified`:
 *   whether the match rests on a block's content or on the whole book's ids, and not on one page's
 */
export function findRenamedBook({ store, index, metadata }) {
  if (index.isPartial) return undefined;
  const excludedNames = [store.bookName, metadata.readFields().handledBooks].flat();
  for (const other of listStorePrefixes().map((prefix) => new WorkStore(prefix))) {
    if (excludedNames.includes(other.bookName)) continue;
    const savedItems = other.listItems();
    const items = relocateItems(savedItems, index);
    /** @type {typeof metadata} */
    const otherMetadata = new StoredRecord("localStorage", `coursebook-book ${other.bookName}`);
    const knownPages =
      otherMetadata.readFields().blocks?.[`${index.scope}/${index.language}`] ?? {};
    const knownIds = Object.entries(knownPages)
      .filter(([page]) => !other.getEntry(page, CONTENTS_ID))
      .flatMap(([, ids]) => ids);
    if (!isSameBook(items, index, knownIds)) continue;
    const hasEqualContent = items.some((item) => compareContent(index, item, item[0]) > 0);
    const isVerified = hasEqualContent || knownIds.length > 0;
    return { bookName: other.bookName, items: savedItems, isVerified };
  }
  return undefined;
}
