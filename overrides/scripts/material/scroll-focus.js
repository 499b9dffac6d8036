// Makes overflowing code, tables and formulas focusable, so that the arrow keys scroll them. Safari
// does not do this, and Material does it only for code, on devices with a mouse.

const SCROLLER_SELECTOR =
  ".md-typeset :is(pre > code, .md-typeset__scrollwrap, cb-math.cb-display)";

/** @param {{target: Node}[]} changes */
function updateTabIndexes(changes) {
  const elements = changes.map(({ target }) => /** @type {Element} */ (target));
  const outdatedElements = elements.filter(
    (element) => element.scrollWidth > element.clientWidth !== element.hasAttribute("tabindex"),
  );
  for (const element of new Set(outdatedElements)) {
    if (element.hasAttribute("tabindex")) element.removeAttribute("tabindex");
    else element.setAttribute("tabindex", "0");
  }
}

export function makeScrollersFocusable() {
  const resizeObserver = new ResizeObserver(updateTabIndexes);
  const attributeObserver = new MutationObserver(updateTabIndexes); // on a touch screen, Material removes it
  // Material wraps the tables of each new page first.
  window.document$?.subscribe(() =>
    requestAnimationFrame(() => {
      resizeObserver.disconnect();
      attributeObserver.disconnect();
      for (const element of document.querySelectorAll(SCROLLER_SELECTOR)) {
        resizeObserver.observe(element);
        attributeObserver.observe(element, { attributeFilter: ["tabindex"] });
      }
    }),
  );
}
