// The site's configuration, read from the page's script tag.

const script = /** @type {HTMLScriptElement} */ (document.currentScript);

/** The URL of the asset directory, which is the same for every page and edition. */
export const ASSETS_URL = new URL(".", script.src).href;
export const ROOT_URL = new URL("../../", ASSETS_URL).href;
export const IS_FILE_URL = location.protocol === "file:";
/** Separates this book's storage keys from those of other books on the same host. */
export const BOOK_ID = IS_FILE_URL ? `${script.dataset.book}` : new URL(ROOT_URL).pathname;
/** Whether this is an offline copy, which holds binary files as scripts. */
export const IS_WRAPPED = "wrapped" in script.dataset;

/** Whether the page that Material has just swapped in is from a later build than this script. */
export function isPageOfAnotherBuild() {
  const expectedUrl =
    document.querySelector("script[data-book]")?.getAttribute("src") ?? script.src;
  return expectedUrl.split("/").pop() !== script.src.split("/").pop();
}

/** @type {Promise<unknown>} */
export const documentParsed = new Promise((resolve) => {
  if (document.readyState !== "loading") resolve(undefined);
  document.addEventListener("DOMContentLoaded", resolve);
});

/** Downloads wait for this, so that the text is shown first. A hidden tab never paints. */
export const firstPaint = Promise.race([
  documentParsed,
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
]);
