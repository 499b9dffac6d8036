/**
 * Record the URL fragment. Call it when the script starts: Material rewrites the fragment on
 * scroll, and a state link is removed once it is applied.
 * @returns {() => string} returns the fragment with which the current page was opened
 */
export function captureInitialFragment() {
  let initial = { path: location.pathname, fragment: location.hash };
  return () => {
    // The first page may have had no payload, and its fragment does not apply to the next page.
    const fragment = initial.path === location.pathname ? initial.fragment : "";
    initial = { path: "", fragment: "" };
    return fragment || location.hash;
  };
}
