// Renders search results, with the matches highlighted.
import { createSearchResultItem } from "../material/search-panel.js";
import { createElement } from "../shared/elements.js";

/** @typedef {import("./ranking.js").Hit} Hit */

const EXCERPT_CONTEXT_LENGTH = 30;
const EXCERPT_LENGTH = 150;

/**
 * @param {string} text
 * @param {string} folded `text` after SearchEngine.foldText
 * @param {RegExp[]} patterns
 */
function highlightMatches(text, folded, patterns) {
  const combinedPattern = new RegExp(
    `(?:${patterns.map(({ source }) => source).join("|")})[a-z]*`,
    "g",
  );
  const nodes = [];
  let offset = 0;
  for (const { 0: match, index } of folded.matchAll(combinedPattern)) {
    nodes.push(
      text.slice(offset, index),
      createElement("mark", {}, text.slice(index, index + match.length)),
    );
    offset = index + match.length;
  }
  return [...nodes, text.slice(offset)];
}

/**
 * @param {Hit["section"]} section
 * @param {RegExp[]} patterns
 */
function renderExcerpt({ text, folded }, patterns) {
  const matchIndex =
    patterns.map((pattern) => folded[1].search(pattern)).find((index) => index >= 0) ?? 0;
  let start = Math.max(0, matchIndex - EXCERPT_CONTEXT_LENGTH);
  while (start > 0 && /[\w\udc00-\udfff]/.test(text[start])) start--;
  let end = start + EXCERPT_LENGTH;
  while (/[\w\udc00-\udfff]/.test(text[end] ?? "")) end++;
  const nodes = highlightMatches(text.slice(start, end), folded[1].slice(start, end), patterns);
  return createElement("p", {}, start ? "…" : "", ...nodes, end < text.length ? "…" : "");
}

/**
 * @param {Hit} hit
 * @param {RegExp[]} patterns
 * @param {string} editionUrl the base URL of the hit's `url`
 */
export function renderResult({ url, title, section }, patterns, editionUrl) {
  const heading = highlightMatches(section.title, section.folded[0], patterns);
  return createSearchResultItem(
    editionUrl + url + (section.anchor && `#${section.anchor}`),
    createElement("strong", {}, ...(section.anchor ? [title, " › "] : []), ...heading),
    renderExcerpt(section, patterns),
  );
}
