// Material never removes the listeners of a page's sidebars, and one retained element keeps its
// whole page in memory. So the DOM tree of the previous page is dismantled.

const queryContainer = () => document.querySelector('[data-md-component="container"]');

/** Call once, when the first page has been parsed. */
export function releasePreviousPages() {
  let currentContainer = queryContainer();
  window.document$?.subscribe(() => {
    const previousContainer = currentContainer;
    currentContainer = queryContainer();
    if (!previousContainer || previousContainer.isConnected) return;
    // Figures stay intact, because their asynchronous work may still be running.
    const elements = previousContainer.querySelectorAll(":not(figure, figure *)");
    setTimeout(() => {
      for (const element of elements) element.replaceChildren();
    }, 1000);
  });
}
