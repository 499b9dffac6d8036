// Checks that a control and the output that it changes fit in one viewport.
// test_course.py runs this file with one call appended.

// For each selector, the first element that changes must be entirely visible.
const RESULT_SELECTORS = [
  ".cb-verdict",
  ".cb-strip",
  ".cb-bars",
  ".cb-plot",
  ".cb-readouts",
  ".cb-columns",
];

/** Return an element's tag, attributes and text, excluding its child elements. */
function serializeShallow(element) {
  return (
    element.cloneNode().outerHTML + [...element.childNodes].map((node) => node.data ?? "").join("")
  );
}

/** Return the output's elements, excluding controls and the content of <details>. */
function findOutputElements(body) {
  return [...body.querySelectorAll("[data-output] :not(.cb-controls, .cb-controls *, details *)")];
}

/** Render with all <details> open: the worst case, since opening one never reduces a distance. */
function renderExpanded(body, html) {
  body.innerHTML = html;
  for (const fold of body.querySelectorAll("details")) fold.open = true;
}

/** Return the additional viewport height, in pixels, needed to show both elements. */
function measureOverflow(control, element) {
  const [a, b] = [control.getBoundingClientRect(), element.getBoundingClientRect()];
  const span = Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top);
  return Math.round(span + document.querySelector(".md-header").offsetHeight - innerHeight);
}

/**
 * Apply every transition, and report those whose output is not visible with the control.
 * @param {HTMLElement} figure
 * @param {[string, [string, string][]][]} initialStates the HTML of a state, and for
 *   every transition from it, the control's selector and the resulting HTML
 */
function findOffscreenResults(figure, initialStates) {
  const body = figure.querySelector(".cb-body");
  const original = [...body.childNodes];
  const errors = new Set();
  for (const [before, transitions] of initialStates) {
    renderExpanded(body, before);
    const unchanged = new Set(findOutputElements(body).map(serializeShallow));
    for (const [selector, after] of transitions) {
      renderExpanded(body, after);
      const control = [...body.querySelectorAll(selector)].find((match) => match.checkVisibility());
      if (!control || measureOverflow(control, body) <= 0) continue;
      // A long fold scrolls within itself.
      if (control.closest("details")) control.scrollIntoView({ block: "nearest" });
      const changed = findOutputElements(body).filter(
        (element) => element.checkVisibility() && !unchanged.has(serializeShallow(element)),
      );
      const results = RESULT_SELECTORS.flatMap(
        (resultSelector) =>
          changed.find((element) => element.closest(resultSelector))?.closest(resultSelector) ?? [],
      );
      const reportOverflow = (label, px) => {
        if (px > 0) errors.add(`${figure.id} ${selector}: ${label} is ${px}px off the screen`);
      };
      for (const result of results)
        reportOverflow(result.classList[0], measureOverflow(control, result));
      const overflows = changed
        .map((element) => measureOverflow(control, element))
        .sort((a, b) => a - b);
      reportOverflow("half of what changes", overflows[overflows.length >> 1]);
    }
  }
  body.replaceChildren(...original);
  return [...errors];
}
