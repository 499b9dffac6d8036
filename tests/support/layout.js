// Finds layout errors in a figure. test_course.py runs this file with one call appended.

const CONTROL = "input, select, textarea, button";

/** Return the visible rectangle of element line of text in `frame`. */
function measureTextLines(frame) {
  const lines = [];
  const range = document.createRange();
  const walker = document.createTreeWalker(frame, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || !element.checkVisibility({ visibilityProperty: true })) continue;
    const clipRects = [];
    for (let ancestor = element; ancestor !== frame; ancestor = ancestor.parentElement) {
      const style = getComputedStyle(ancestor);
      if (style.overflowY !== "visible") clipRects.push(ancestor.getBoundingClientRect());
    }
    range.selectNodeContents(node);
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    const boxes = [...range.getClientRects()];
    const isSplit = boxes.length > 1 && /^[A-Za-z]+$/.test(node.data);
    for (const box of boxes) {
      // A font's box is taller than its letters.
      const middle = (box.top + box.bottom) / 2;
      const rects = [...clipRects, box];
      const top = Math.max(middle - size * 0.45, ...rects.map((rect) => rect.top));
      const bottom = Math.min(middle + size * 0.45, ...rects.map((rect) => rect.bottom));
      const left = Math.max(...rects.map((rect) => rect.left));
      const right = Math.min(...rects.map((rect) => rect.right));
      if (right - left > 1 && bottom - top > 1) {
        lines.push({ text: node.data.slice(0, 30), size, isSplit, top, bottom, left, right });
      }
    }
  }
  return lines;
}

/** Report text that is too small, is split, overflows, overlaps or scrolls horizontally. */
function findTextErrors(frame) {
  const frameRect = frame.getBoundingClientRect();
  const lines = measureTextLines(frame);
  const errors = [];
  for (const [index, a] of lines.entries()) {
    if (a.size < 11.9) errors.push(`"${a.text}" is ${a.size}px high`);
    if (a.isSplit) errors.push(`"${a.text}" is split between lines`);
    if (a.left < frameRect.left || a.right > frameRect.right)
      errors.push(`"${a.text}" overflows the frame`);
    for (const b of lines.slice(index + 1)) {
      const overlapX = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const overlapY = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (overlapX > 1 && overlapY > 1) errors.push(`"${a.text}" overlaps "${b.text}"`);
    }
  }
  for (const element of frame.querySelectorAll(
    ".cb-scroll, .cb-verbatim, .cb-slider > .cb-label",
  )) {
    if (element.scrollWidth <= element.clientWidth) continue;
    errors.push(`"${element.textContent.slice(0, 30)}" is wider than its box`);
  }
  return errors;
}

/**
 * Render every state, and return the layout errors.
 * @param {HTMLElement} figure
 * @param {[string, string | null, string][]} states a name, the control that produces the state
 *   from the first one (or null), and the HTML
 * @param {Record<string, string[]>} variableHeightControls the controls that may change the
 *   height of the `figure` and of its `verdict`
 */
function findLayoutErrors(figure, states, variableHeightControls) {
  const frame = figure.querySelector("cb-frame");
  const body = frame.querySelector(".cb-body");
  const original = [...body.childNodes];
  const errors = [];
  const getControlRect = (name) => {
    const named = [...body.querySelectorAll(`:is(${CONTROL})[name="${name}"]`)];
    return named.find((element) => element.checkVisibility())?.getBoundingClientRect();
  };
  const getTopOffset = (box) => box.top - body.getBoundingClientRect().top;
  const measureHeights = () => ({
    figure: body.offsetHeight,
    verdict: body.querySelector(".cb-verdict")?.offsetHeight,
  });
  let initialTops;
  let initialHeights;
  for (const [name, control, html] of states) {
    body.innerHTML = html;
    const stateErrors = findTextErrors(frame);
    initialTops ??= new Map(
      states.map(([, key]) => [key, getControlRect(key) && getTopOffset(getControlRect(key))]),
    );
    initialHeights ??= measureHeights();
    const box = getControlRect(control);
    if (box) {
      const shift = Math.round(getTopOffset(box) - (initialTops.get(control) ?? getTopOffset(box)));
      if (Math.abs(shift) > 2) stateErrors.push(`the control moves ${shift}px while in use`);
      for (const [region, height] of Object.entries(measureHeights())) {
        const growth = height - initialHeights[region];
        if (Math.abs(growth) > 2 && !variableHeightControls[region].includes(control)) {
          stateErrors.push(`the ${region} grows ${growth}px, which shifts the content below it`);
        }
      }
    }
    if (!control) {
      for (const fold of body.querySelectorAll("details")) fold.open = true;
      stateErrors.push(...findTextErrors(frame));
    }
    errors.push(
      ...[...new Set(stateErrors)].slice(0, 3).map((error) => `${figure.id} ${name}: ${error}`),
    );
  }
  body.replaceChildren(...original);
  return errors;
}
