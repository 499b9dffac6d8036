// Replaces the page's content as Material's instant navigation does, but at the same URL.

const CONTAINER_SELECTOR = "[data-md-component=container]";

/** @param {Document} newDocument */
function addMissingStyles(newDocument) {
  const listStyles = (/** @type {Document} */ { head }) => [
    ...head.querySelectorAll("style, link[rel=stylesheet]"),
  ];
  const getStyleId = (/** @type {Element} */ style) =>
    style.getAttribute("href")?.split("/").pop() ?? style.textContent;
  const presentIds = new Set(listStyles(document).map(getStyleId));
  document.head.append(
    ...listStyles(newDocument).filter((style) => !presentIds.has(getStyleId(style))),
  );
}

/**
 * Show the content of `newDocument` at the current scroll position, and notify the theme.
 * @param {Document} newDocument
 * @returns {boolean} false, with nothing changed, if the page must be reloaded instead
 */
export function swapPageContent(newDocument) {
  const container = document.querySelector(CONTAINER_SELECTOR);
  const newContainer = newDocument.querySelector(CONTAINER_SELECTOR);
  // A script element from DOMParser never runs.
  if (!container || !newContainer || newContainer.querySelector("article script")) return false;
  const scrollPosition = { top: scrollY, left: scrollX };
  addMissingStyles(newDocument);
  document.title = newDocument.title;
  container.replaceWith(newContainer);
  window.document$?.next(document);
  scrollTo(scrollPosition);
  return true;
}
