// The interface between the search box and the lazily loaded search code.
import { SearchEngine } from "./ranking.js";
import { renderResult } from "./results.js";
import { revealMatch } from "./reveal-match.js";

const MAX_RESULTS = 20;

/** @typedef {ReturnType<typeof createSearcher>} Searcher */

/**
 * @param {import("./ranking.js").SearchIndex} index
 * @param {string} editionUrl the URL of this edition's directory
 */
export function createSearcher(index, editionUrl) {
  const engine = new SearchEngine(index);
  return {
    /** @param {string} query */
    renderResults(query) {
      const patterns = engine.compileQuery(query);
      const hits = engine.rankPages(patterns).slice(0, MAX_RESULTS);
      return hits.map((hit) => renderResult(hit, patterns, editionUrl));
    },
    /** @type {(query: string, anchor: string) => void} */
    revealMatch: (query, anchor) => revealMatch(engine, query, anchor),
  };
}
