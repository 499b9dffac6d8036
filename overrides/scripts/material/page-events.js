/**
 * Call `listener` for the current page, and after each instant navigation.
 * @param {() => unknown} listener
 * @returns {boolean} false if Material's script has not run, so `listener` will never be called
 */
export function subscribeToPageChanges(listener) {
  window.document$?.subscribe(listener);
  return Boolean(window.document$);
}
