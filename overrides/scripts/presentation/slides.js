// Splits an article into slides, and shows one. No element is moved, so the figures stay live.

import { ARTICLE_METADATA, HEADING_PERMALINK, TABLE_WRAPPER } from "../material/selectors.js";

const HEADING = "h1, h2, h3";
const EXHIBIT = `figure, .highlight, ${TABLE_WRAPPER}`;
const STANDALONE = `${EXHIBIT}, [data-quiz], .admonition, .footnote`;
const EXCLUDED = `[hidden], ${ARTICLE_METADATA}, .cb-work, script, style, link`;
const PROSE_HEIGHT_PX = 300;
const LEAD_IN_HEIGHT_PX = 130;
const EXHIBIT_HEIGHT_PX = 620;
// A narrow column can be enlarged further. Figures keep their wide layout in all of these.
const WIDTHS_REM = [26, 30, 35, 42, 50];
const MIN_ZOOM = 0.8;
const MAX_ZOOM = 2.4;

/** @param {Element[]} elements */
const sumHeights = (elements) =>
  elements.reduce((sum, element) => sum + element.getBoundingClientRect().height, 0);

/**
 * @param {Element[]} slide
 * @param {Element} element the element that follows `slide`
 */
function canAppendToSlide(slide, element) {
  const last = slide[slide.length - 1];
  if (last.matches(HEADING)) return true;
  if (element.matches(HEADING) || last.matches(STANDALONE)) return false;
  const combinedHeight = sumHeights([...slide, element]);
  // An exercise needs its instructions on the same slide, and a figure its introduction.
  if (element.matches("[data-exercise]")) return true;
  if (element.matches(EXHIBIT)) {
    return sumHeights(slide) <= LEAD_IN_HEIGHT_PX && combinedHeight <= EXHIBIT_HEIGHT_PX;
  }
  return (
    !element.matches(STANDALONE) &&
    (combinedHeight <= PROSE_HEIGHT_PX || element.matches("details"))
  );
}

/**
 * A slide is one figure or the like, or as much prose as can be read from the back of a room.
 * @param {HTMLElement} article
 * @returns {Element[][]}
 */
export function splitIntoSlides(article) {
  /** @type {Element[][]} */
  const slides = [];
  for (const element of article.children) {
    if (element.matches(EXCLUDED)) continue;
    const slide = slides.at(-1);
    if (slide && canAppendToSlide(slide, element)) slide.push(element);
    else slides.push([element]);
  }
  return slides;
}

/**
 * Return the title of the section that contains a slide.
 * @param {Element[]} elements of all slides up to and including that slide
 */
export function getSectionTitle(elements) {
  const nodes = [...(elements.findLast((element) => element.matches(HEADING))?.childNodes ?? [])];
  const titleNodes = nodes.filter(
    (node) => !(node instanceof Element && node.matches(HEADING_PERMALINK)),
  );
  return titleNodes.map((node) => node.textContent).join("");
}

/**
 * Select the article width that allows the largest zoom.
 * @param {HTMLElement} article
 */
function fitSlide(article) {
  const stage = /** @type {HTMLElement} */ (article.parentElement);
  const candidates = WIDTHS_REM.map((rem) => {
    article.style.width = `${rem}rem`;
    const widthZoom = (0.92 * stage.clientWidth) / article.offsetWidth;
    const heightZoom = (0.97 * stage.clientHeight) / article.offsetHeight;
    const scrollers = article.querySelectorAll("[data-on-slide] :is(pre > code, [data-source])");
    const clipsCode = [...scrollers].some((code) => code.scrollWidth > code.clientWidth);
    // A slide that is too tall at MIN_ZOOM scrolls.
    const zoom = Math.min(MAX_ZOOM, widthZoom, Math.max(MIN_ZOOM, heightZoom));
    return { rem, zoom, score: Math.min(zoom, heightZoom) * (clipsCode ? 0.6 : 1) };
  });
  // Among widths whose scores are within 1%, prefer the widest.
  const best = candidates.reduce((a, b) => (b.score >= a.score * 0.99 ? b : a));
  Object.assign(article.style, { width: `${best.rem}rem`, zoom: best.zoom });
  stage.scrollTop = 0;
}

/**
 * @param {HTMLElement} article
 * @param {Element[]} slide empty to end the presentation
 */
export function showSlide(article, slide) {
  // An attribute, because Material styles only the tables and lists that have no class.
  for (const element of article.children)
    element.toggleAttribute("data-on-slide", slide.includes(element));
  Object.assign(article.style, { width: "", zoom: "" });
  if (slide.length) fitSlide(article);
}

/**
 * Reduce the zoom of a slide that has grown, for example by a quiz's explanations.
 * @param {HTMLElement} article
 */
export function shrinkSlideToFit(article) {
  const { clientHeight, scrollHeight } = /** @type {HTMLElement} */ (article.parentElement);
  const zoom = Number(article.style.zoom);
  // The zoom must not change while a slider is being dragged.
  if (zoom <= 1 || scrollHeight <= clientHeight || article.querySelector("input:active")) return;
  article.style.zoom = `${Math.max(1, (0.97 * zoom * clientHeight) / scrollHeight)}`;
}
