// The edition switcher. Its links open the same section of the same page, with the same figure
// states.

import { createStateFragment } from "../figures/persistence.js";
import { encodeCurrentSection, restoreSection } from "../material/section-link.js";

/**
 * Return this page's path in each edition where it differs; see mkdocs_plugin/switcher.py.
 * @returns {Record<string, string>}
 */
function readTranslatedPaths() {
  const meta = document.querySelector('meta[name="coursebook-translations"]');
  return JSON.parse(meta?.getAttribute("content") ?? "{}");
}

/**
 * @param {string} editionUrl the URL of this edition's directory
 * @param {() => import("../figures/registry.js").FigureRegistry} getFigures of the current page
 */
export function connectEditionSwitcher(editionUrl, getFigures) {
  const menu = document.querySelector("details.cb-editions");
  if (!(menu instanceof HTMLDetailsElement)) return;
  restoreSection();
  // Instant navigation keeps the header, so its links are updated while the menu is open.
  const updateLinks = async () => {
    if (!menu.open) return;
    const pagePath = location.pathname.slice(new URL(editionUrl).pathname.length);
    const nextFigure = getFigures()
      .views.map((view) => view.element)
      .find((figure) => figure.getBoundingClientRect().bottom > 0);
    const visibleFigureId =
      nextFigure && nextFigure.getBoundingClientRect().top < innerHeight
        ? nextFigure.id
        : undefined;
    const states = getFigures().getChangedStates();
    // The states are passed in the link, because on file:// Firefox gives each page separate
    // storage.
    const fragment = Object.keys(states).length
      ? await createStateFragment(states, visibleFigureId)
      : "";
    const query = fragment && visibleFigureId ? "" : encodeCurrentSection();
    const paths = readTranslatedPaths();
    for (const link of menu.querySelectorAll("a")) {
      const directory = link.dataset.edition ?? "";
      const path = paths[directory] ?? pagePath;
      link.href = new URL(`../${directory}/${path}${query}${fragment}`, editionUrl).href;
    }
  };
  menu.addEventListener("toggle", updateLinks);
  window.addEventListener("scroll", updateLinks, { passive: true });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Node && !menu.contains(target)) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") menu.open = false;
  });
}
