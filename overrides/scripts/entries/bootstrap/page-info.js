// What the parts of the inline script read from the document and from storage.

/** Whether any book on this origin has cached its runtime: see runtime/asset-cache.js. */
export function isReturnVisit() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("coursebook-runtime"));
  } catch (_) {
    return false;
  }
}

/** Return the element that loads entries/page.js. It is null until the parser has reached it. */
export const getPageScript = () =>
  /** @type {HTMLScriptElement & {hasRun?: boolean}} */ (
    document.querySelector("script[data-book]")
  );

/** Return the element that names the engine of this page. */
export const getEngineMeta = () =>
  /** @type {HTMLMetaElement} */ (document.querySelector("[name=coursebook-engine]"));
