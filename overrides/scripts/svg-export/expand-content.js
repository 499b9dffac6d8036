// Temporarily lays out a figure with nothing scrolled out of view, so that all of it can be measured.

const TEXT_BOXES = 'textarea, input:is([type="text"], [type="number"], :not([type]))';

/**
 * @param {HTMLElement} element
 * @param {Record<string, string>} properties inline styles to set
 * @returns {() => void} restores the `style` attribute
 */
function overrideStyle(element, properties) {
  const original = element.getAttribute("style");
  Object.assign(element.style, properties);
  return () => {
    // Chromium serializes inline styles lazily, and recreates the attribute unless it is set first.
    element.setAttribute("style", original ?? "");
    if (original === null) element.removeAttribute("style");
  };
}

/**
 * A control's value has no text node to measure, so an element with the same style replaces it.
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @returns {() => void} restores `control`
 */
function mirrorTextBox(control) {
  const style = getComputedStyle(control);
  const mirror = document.createElement("cb-text-mirror");
  for (const name of style) mirror.style.setProperty(name, style.getPropertyValue(name));
  Object.assign(mirror.style, {
    blockSize: "auto",
    height: "auto",
    minHeight: style.height,
    maxHeight: "none",
    overflow: "visible",
    outline: "none",
    whiteSpace: "pre-wrap",
    overflowWrap: "anywhere",
    alignContent: control.matches("input") ? "center" : "start",
  });
  mirror.textContent = control.value;
  control.after(mirror);
  const restoreStyle = overrideStyle(control, { display: "none" });
  return () => {
    mirror.remove();
    restoreStyle();
  };
}

/**
 * @param {HTMLElement} figure
 * @returns {() => void} restores the layout and the scroll positions
 */
export function expandContent(figure) {
  const elements = [...figure.querySelectorAll("*")].filter(
    (element) => element instanceof HTMLElement,
  );
  const scrollPositions = elements
    .filter(({ scrollLeft, scrollTop }) => scrollLeft || scrollTop)
    .map((element) => ({ element, left: element.scrollLeft, top: element.scrollTop }));
  const rendered = elements.filter((element) => element.getClientRects().length);
  const scrollers = rendered.filter(
    (element) =>
      !element.matches(TEXT_BOXES) && /auto|scroll/.test(getComputedStyle(element).overflow),
  );
  /** @type {(() => void)[]} */
  const restorers = [];

  const hiddenWidth = Math.max(
    0,
    ...scrollers.map((element) => element.scrollWidth - element.clientWidth),
  );
  if (hiddenWidth) {
    const width = `${figure.offsetWidth + hiddenWidth}px`;
    restorers.push(overrideStyle(figure, { width, maxWidth: "none" }));
  }
  for (const control of rendered.filter((element) => element.matches(TEXT_BOXES))) {
    restorers.push(mirrorTextBox(/** @type {HTMLInputElement} */ (control)));
  }
  // Descendants first: expanding one increases the `scrollHeight` of its ancestors.
  for (const scroller of scrollers.reverse()) {
    const hiddenHeight = scroller.scrollHeight - scroller.clientHeight;
    if (!hiddenHeight) continue;
    const minHeight = `${scroller.offsetHeight + hiddenHeight}px`;
    restorers.push(overrideStyle(scroller, { minHeight, boxSizing: "border-box" }));
  }
  return () => {
    for (const restore of restorers) restore();
    for (const { element, left, top } of scrollPositions) element.scrollTo(left, top);
  };
}
