// Material's markup for the search panel. Its styles open and close it by the #__search checkbox.
import { createElement } from "../shared/elements.js";

/** @param {HTMLElement} panel */
export function querySearchElements(panel) {
  const [status, resultList] = panel.querySelectorAll(".md-search-result > *");
  const toggle = /** @type {HTMLInputElement} */ (document.getElementById("__search"));
  const icon = document.querySelector('.md-header__button[for="__search"]');
  return { status, resultList, toggle, icon };
}

/**
 * @param {string} href
 * @param {Node[]} children
 */
export function createSearchResultItem(href, ...children) {
  const attributes = { class: "md-search-result__article md-typeset" };
  const article = createElement("article", attributes, ...children);
  const link = createElement("a", { href, class: "md-search-result__link" }, article);
  return createElement("li", { class: "md-search-result__item" }, link);
}

/**
 * Release the scroll lock that Material sets on a phone while the panel is open. Material releases
 * it after a delay, which would undo the scroll to a result.
 */
export function releaseScrollLock() {
  const { body } = document;
  if (!body.hasAttribute("data-md-scrolllock")) return;
  const scrollTop = -Number.parseInt(body.style.top, 10);
  body.removeAttribute("data-md-scrolllock");
  body.style.top = "";
  scrollTo(0, scrollTop);
}
