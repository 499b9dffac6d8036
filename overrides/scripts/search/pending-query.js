// Passes the query of a chosen search result to the page that it opens, which may be a new document.

import { subscribeToPageChanges } from "../material/page-events.js";

const STORAGE_KEY = "coursebook search result";

/**
 * @param {(query: string, anchor: string) => unknown} onArrival called once the result's page is
 *   displayed and the browser or Material has scrolled to `anchor`
 * @returns {(link: HTMLAnchorElement, query: string) => void} call it when `link` is clicked
 */
export function watchResultArrival(onArrival) {
  function consumePendingQuery() {
    try {
      const result = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
      sessionStorage.removeItem(STORAGE_KEY);
      if (result?.path !== location.pathname) return;
      requestAnimationFrame(() => setTimeout(onArrival, 0, result.query, result.anchor));
    } catch {
      // Storage is blocked: the result still opens at its section.
    }
  }
  subscribeToPageChanges(consumePendingQuery);
  return ({ pathname, hash }, query) => {
    try {
      const result = { path: pathname, anchor: decodeURIComponent(hash.slice(1)), query };
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(result));
    } catch {
      // Storage is blocked or full: the result still opens at its section.
    }
    if (pathname === location.pathname) consumePendingQuery();
  };
}
