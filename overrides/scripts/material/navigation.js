// Keeps the document, and so the running Python, when the reader navigates within an edition.
// Material does that only for links in the sitemap, which requires a correct `site_url`.

/** @param {MouseEvent} event */
function findUnmodifiedClickLink(event) {
  const isUnmodified = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  const link = /** @type {Element} */ (event.target).closest?.("a[href]");
  const opensInThisTab = link instanceof HTMLAnchorElement && !link.target && !link.download;
  return isUnmodified && opensInThisTab && !event.defaultPrevented ? link : undefined;
}

/**
 * Leave navigation within the first page to the browser. Until its first page change, Material
 * treats it as a page change and fetches the page again, which would close editors, stop cells and
 * clear notices.
 * @param {Stream<URL>} locations
 */
function preventFirstPageRefetch(locations) {
  const [firstPath, emitLocation] = [location.pathname, locations.next.bind(locations)];
  let hasNavigated = false;
  locations.next = (url) => {
    hasNavigated ||= url.pathname !== firstPath;
    if (hasNavigated) emitLocation(url);
  };
  /** @param {MouseEvent} event */
  function interceptSamePageClick(event) {
    const link = findUnmodifiedClickLink(event);
    if (hasNavigated || link?.origin !== location.origin || link.pathname !== firstPath) return;
    link.target = "_self"; // Material ignores a link that has a target
    setTimeout(() => link.removeAttribute("target"));
    if (link.href.includes("#") || link.search !== location.search) return;
    event.preventDefault();
    scrollTo(0, 0);
  }
  document.addEventListener("click", interceptSamePageClick, true);
}

/**
 * If a fetch fails, Material navigates to the URL's `href`. The location has already changed by
 * then, so with a fragment the browser would only scroll the old page.
 * @param {Stream<URL>} locations
 */
function stripFallbackFragment(locations) {
  const emitLocation = locations.next.bind(locations);
  locations.next = (url) =>
    emitLocation(Object.defineProperty(new URL(url), "href", { value: url.href.split("#")[0] }));
}

/** @param {string} editionUrl the URL of this edition's directory */
export function enableInstantNavigation(editionUrl) {
  if (window.location$) {
    stripFallbackFragment(window.location$);
    preventFirstPageRefetch(window.location$);
  }
  // Material cannot swap in an author's own HTML file: it replaces the head but keeps the old body.
  window.document$?.subscribe(() => {
    if (!document.querySelector("script[data-book]")) location.reload();
  });
  document.addEventListener("click", (event) => {
    const link = findUnmodifiedClickLink(event);
    if (!link || !window.location$ || link.pathname === location.pathname) return;
    if (!link.href.startsWith(editionUrl) || !/(\/|\.html)$/.test(link.pathname)) return;
    event.preventDefault();
    history.replaceState({ x: scrollX, y: scrollY }, "");
    history.pushState(null, "", link.href);
    window.location$.next(new URL(link.href));
  });
}
