// Keeps the focused element visible, and sets the focus after instant navigation.

const CLEARANCE_PX = 12;

/** `scroll-padding` is not used, because the page would jump when the header has the focus. */
function scrollFocusBelowHeader() {
  const focused = document.activeElement;
  const header = document.querySelector(".md-header");
  if (!header || !focused?.closest(".md-content")) return;
  const overlapPx = header.getBoundingClientRect().bottom - focused.getBoundingClientRect().top;
  if (overlapPx > -CLEARANCE_PX) scrollBy(0, -overlapPx - CLEARANCE_PX);
}

/** Without a page load, a screen reader announces nothing, and Tab starts from the menus. */
function focusNewPage() {
  const targets = [...document.querySelectorAll("article [id]")];
  const linkedTarget = targets.find(({ id }) => `#${encodeURI(id)}` === location.hash);
  const target = linkedTarget ?? document.querySelector("article h1");
  if (!(target instanceof HTMLElement)) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** Otherwise a heading is announced with its "#". The table of contents has the same links. */
function hidePermalinksFromScreenReaders() {
  for (const anchor of document.querySelectorAll("a.headerlink")) {
    anchor.setAttribute("aria-hidden", "true");
    anchor.setAttribute("tabindex", "-1");
  }
}

export function manageFocus() {
  const handleKeydown = (/** @type {KeyboardEvent} */ { key }) =>
    key === "Tab" && requestAnimationFrame(scrollFocusBelowHeader);
  document.addEventListener("keydown", handleKeydown);
  let isFirstPage = true;
  window.document$?.subscribe(() => {
    hidePermalinksFromScreenReaders();
    if (!isFirstPage) focusNewPage();
    isFirstPage = false;
  });
}
