// Decides which images the HTML from user code may load. The page must never contact another host.

const CSS_URL = /url\((["']?)([^"'()\\\s]*)\1\)/gi;

/**
 * Whether `url` is a `data:` image or a file inside the book. A path that starts with "/" is never
 * accepted: it depends on where the book is hosted, so a book does not refer to its files that way.
 * @param {string} url
 * @param {string} baseUrl the URL against which `url` is resolved
 * @param {string} rootUrl the URL of the book's root directory, ending in "/"
 */
export function isBookImageUrl(url, baseUrl, rootUrl) {
  if (/^data:image\//i.test(url)) return true;
  try {
    return url !== "" && !url.startsWith("/") && new URL(url, baseUrl).href.startsWith(rootUrl);
  } catch {
    return false;
  }
}

/**
 * Whether `css` has a `url()` that is neither a fragment nor accepted by `isAllowedUrl`.
 * @param {string} css
 * @param {(url: string) => boolean} isAllowedUrl
 */
export function hasForbiddenCssUrl(css, isAllowedUrl) {
  const remainder = css.replace(CSS_URL, (match, _quote, url) => (isAllowedUrl(url) ? " " : match));
  return /url\((?!#)/i.test(remainder);
}
