// A result links to a section, which can be several screens long. This shows the match within it.

import { ARTICLE } from "../material/selectors.js";

const HEADINGS = ":is(h1, h2, h3, h4, h5, h6)[id]";
const HIDDEN = "details:not([open]) > :not(summary), [data-covered], .katex-mathml, .cb-unseen";
const HIGHLIGHT_NAME = "cb-search-match";

/**
 * @param {Element} article
 * @param {Element | null} heading the section's heading, or null for the article's first section
 * @returns {Text[]} the section's rendered text nodes
 */
function getSectionNodes(article, heading) {
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  walker.currentNode = heading ?? article;
  const sectionHeading = heading ?? article.querySelector("h1");
  const nodes = [];
  while (walker.nextNode()) {
    const parent = /** @type {Element} */ (walker.currentNode.parentElement);
    const enclosingHeading = parent.closest(HEADINGS);
    if (enclosingHeading && enclosingHeading !== sectionHeading) break;
    if (parent.getClientRects().length && !parent.closest(HIDDEN)) nodes.push(walker.currentNode);
  }
  return /** @type {Text[]} */ (nodes);
}

/**
 * @param {Text[]} nodes
 * @param {number} start an index into the concatenated text of `nodes`
 * @param {number} end likewise, exclusive
 */
function createRange(nodes, start, end) {
  const range = new Range();
  let offset = 0;
  for (const node of nodes) {
    if (offset <= start && start < offset + node.length) range.setStart(node, start - offset);
    if (offset < end && end <= offset + node.length) range.setEnd(node, end - offset);
    offset += node.length;
  }
  return range;
}

/**
 * Highlights the first match of `query` in a section, and scrolls to it if it is below the viewport.
 * @param {import("./ranking.js").SearchEngine} engine
 * @param {string} query
 * @param {string} anchor the id of the section's heading, or "" for the first section
 */
export function revealMatch(engine, query, anchor) {
  const article = document.querySelector(ARTICLE);
  if (!article) return;
  const nodes = getSectionNodes(article, document.getElementById(anchor));
  const text = engine.foldText(nodes.map(({ data }) => data.replace(/\s/g, " ")).join(""));
  const match = engine
    .compileQuery(query)
    .map(({ source }) => new RegExp(`(?:${source})[a-z]*`).exec(text))
    .find(Boolean);
  if (!match) return;
  const range = createRange(nodes, match.index, match.index + match[0].length);
  const { top, bottom } = range.getBoundingClientRect();
  if (bottom > 0.9 * innerHeight) scrollBy(0, top - innerHeight / 3);
  // Safari has the Highlight API from version 17.2.
  CSS.highlights?.set(HIGHLIGHT_NAME, new Highlight(range));
  addEventListener("pointerdown", () => CSS.highlights?.delete(HIGHLIGHT_NAME), { once: true });
}
