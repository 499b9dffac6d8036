// The format of saved work, in the browser's storage and in an exported file. The manual describes
// it.
import { isRecord } from "../shared/json.js";

const FORMAT = "coursebook-work";
export const VERSION = 2;
/** The id of the entry that lists a page's blocks. No block can have it. */
export const CONTENTS_ID = "#contents";

/**
 * @typedef {object} Attempt a result, and the version of the block that it was graded against
 * @property {"pass" | "fail" | "skip"} [result]
 * @property {string} [answer]
 * @property {Record<string, string>} [versions]
 */
/**
 * @typedef {object} Entry
 * @property {"quiz" | "guess" | "cell" | "exercise" | "model" | "text" | "contents"} kind
 * @property {string} [answer]
 * @property {"pass" | "fail" | "skip"} [result]
 * @property {string} [code]
 * @property {string[]} [history] the other versions of `code`, most recently replaced first
 * @property {Attempt[]} [attempts] results for other versions of the block
 * @property {number} [modified] time of the reader's last change, in ms since the epoch
 * @property {Record<string, string>} [bases]
 * @property {Record<string, string>} [versions]
 * @property {string[]} [graded] in the contents: the blocks that count towards progress
 * @property {string[]} [blocks] in the contents: all of them
 * @property {string} [scope] in the contents: the `scope` of the BookIndex that has the page
 */
/** @typedef {[page: string, id: string, entry: Entry]} Item */

/** @param {unknown} value */
const isString = (value) => typeof value === "string";
/** @param {any} value */
const isStringRecord = (value) => isRecord(value) && Object.values(value).every(isString);
/** @param {unknown} value */
const isStringArray = (value) => Array.isArray(value) && value.every(isString);

/** @type {Map<string, (value: any) => boolean>} */
const FIELD_VALIDATORS = new Map(
  Object.entries({
    kind: (/** @type {string} */ kind) =>
      ["quiz", "guess", "cell", "exercise", "model", "text", "contents"].includes(kind),
    result: (/** @type {string} */ result) => ["pass", "fail", "skip"].includes(result),
    answer: isString,
    code: isString,
    history: isStringArray,
    attempts: (/** @type {unknown} */ list) => Array.isArray(list) && list.every(hasValidFields),
    modified: Number.isFinite,
    scope: isString,
    bases: isStringRecord,
    versions: isStringRecord,
    graded: isStringArray,
    blocks: isStringArray,
  }),
);

/** @type {(record: any) => boolean} */
const hasValidFields = (record) =>
  isRecord(record) &&
  Object.entries(record).every(([field, value]) => FIELD_VALIDATORS.get(field)?.(value));

/**
 * Validate `stored` and migrate it from format `version` to VERSION.
 * @param {any} stored
 * @param {unknown} version
 * @returns {Entry | undefined} undefined if `stored` is invalid or `version` is unknown
 */
export function parseEntry(stored, version) {
  if (!isRecord(stored) || (version !== 1 && version !== VERSION)) return undefined;
  const { previous, ...entry } = stored;
  if (previous !== undefined) entry.history = [previous];
  return "kind" in entry && hasValidFields(entry) ? entry : undefined;
}

/** @param {Item[]} items */
export function serializeWorkFile(items) {
  const pages = [...new Set(items.map(([page]) => page))].sort().map((page) => {
    const pageItems = items.filter((item) => item[0] === page);
    return [page, Object.fromEntries(pageItems.map(([, id, entry]) => [id, entry]))];
  });
  const file = { format: FORMAT, version: VERSION, pages: Object.fromEntries(pages) };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/**
 * @param {string} text
 * @returns {Item[] | "corrupt" | "newer"}
 */
export function parseWorkFile(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return "corrupt";
  }
  if (file?.format !== FORMAT) return "corrupt";
  if (file.version > VERSION) return "newer";
  if (![1, VERSION].includes(file.version) || !isRecord(file.pages)) return "corrupt";
  if (!Object.values(file.pages).every(isRecord)) return "corrupt";
  const items = Object.entries(file.pages).flatMap(([page, entries]) =>
    Object.entries(entries).map(([id, entry]) => [page, id, parseEntry(entry, file.version)]),
  );
  return items.every(([, , entry]) => entry) ? /** @type {Item[]} */ (items) : "corrupt";
}
