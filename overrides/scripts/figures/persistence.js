// Persists figure states in sessionStorage and in links. Both use the format {v: 1, figures: {ID:
// STATE}}. A link adds "at", the id of the figure to scroll to.
import { decodeLink, encodeLink, LINK_PREFIX } from "../shared/encoding.js";
import { isRecord } from "../shared/json.js";
import { BOOK_ID } from "../shared/site-config.js";

/** @typedef {Record<string, import("./state.js").State>} States */

const FORMAT_VERSION = 1;

/**
 * @param {any} saved
 * @returns {{figures: States, at?: string}}
 */
function validateSavedStates(saved) {
  const isValid = isRecord(saved.figures) && Object.values(saved.figures).every(isRecord);
  if (saved.v !== FORMAT_VERSION || !isValid)
    throw new Error(`Expected saved states of version ${FORMAT_VERSION}`);
  return saved;
}

/** @param {string} page */
const getStorageKey = (page) => `coursebook state ${BOOK_ID} ${page}`;

/**
 * @param {string} page
 * @returns {States}
 */
export function loadStates(page) {
  try {
    return validateSavedStates(JSON.parse(sessionStorage.getItem(getStorageKey(page)) ?? ""))
      .figures;
  } catch {
    return {};
  }
}

/**
 * @param {string} page
 * @param {States} figures
 * @returns {boolean} false if storage is blocked or full
 */
export function saveStates(page, figures) {
  try {
    sessionStorage.setItem(getStorageKey(page), JSON.stringify({ v: FORMAT_VERSION, figures }));
    return true;
  } catch {
    return false;
  }
}

/**
 * Return the URL fragment that encodes `figures`. A browser never sends a fragment to the host.
 * @param {States} figures
 * @param {string} [targetFigureId]
 */
export async function createStateFragment(figures, targetFigureId) {
  return LINK_PREFIX + (await encodeLink({ v: FORMAT_VERSION, figures, at: targetFigureId }));
}

/**
 * Decode a state link and remove it from the URL, where each reload would apply it again.
 * @param {string} fragment
 * @returns {Promise<{figures: States, at?: string} | "corrupt" | undefined>}
 */
export async function consumeStateLink(fragment) {
  if (!fragment.startsWith(LINK_PREFIX)) return undefined;
  history.replaceState(history.state, "", location.pathname + location.search);
  return decodeLink(fragment.slice(LINK_PREFIX.length))
    .then(validateSavedStates)
    .catch(() => "corrupt");
}
