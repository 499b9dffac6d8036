// Presentation mode: the slide bar, the keyboard handling and full screen.
import styles from "../../styles/lazy/presentation.css" with { type: "text" };
import { createButton, createElement } from "../shared/elements.js";
import { renderQrCode } from "./qr-panel.js";
import { getSectionTitle, showSlide, shrinkSlideToFit, splitIntoSlides } from "./slides.js";

const USES_ARROWS = "input:not([type=radio], [type=checkbox]), textarea, [contenteditable]";
// After a click on one of these, the presenter expects an arrow key to change the slide.
const USES_ARROWS_AFTER_TAB = "[type=radio], select, [data-marks]";
const USES_SPACE = `${USES_ARROWS}, ${USES_ARROWS_AFTER_TAB}, input, button, summary`;

/**
 * @param {HTMLElement} opener the button that was pressed
 * @param {object} page
 * @param {typeof import("../shared/i18n.js").t} page.t the page bundle's, which has the translations
 * @param {(id: string) => Promise<string>} page.createLink see createAnchorLink in figures/share.js
 * @param {AbortSignal} page.pageSignal
 */
export function startPresentation(opener, { t, createLink, pageSignal }) {
  if (document.querySelector(".cb-slide-bar")) return;
  const article = /** @type {HTMLElement} */ (opener.closest("article"));
  const slides = splitIntoSlides(article);
  let slideIndex = slides.findIndex((slide) =>
    slide.some((element) => element.getBoundingClientRect().bottom > 60),
  );
  const controller = new AbortController();
  const { signal } = controller;
  let isFocusFromPointer = false;
  let qrRequestCount = 0;

  const [position, qrPanel] = [
    createElement("span", { role: "status" }),
    createElement("div", { class: "cb-qr" }),
  ];
  const qrButton = createButton("qr", t("QR code"), () =>
    setQrCodeVisible(Boolean(qrPanel.hidden)),
  );
  const section = createElement("span", { class: "cb-slide-section" });
  const groupAttributes = { role: "group", "aria-label": opener.title };
  const bar = createElement("div", { class: "cb-slide-bar", tabindex: "-1", ...groupAttributes });
  const styleElement = createElement("style", {}, styles);
  bar.append(
    createButton("previous", t("Previous"), () => goToSlide(slideIndex - 1)),
    position,
    createButton("next", t("Next"), () => goToSlide(slideIndex + 1)),
    section,
    qrButton,
    createButton("leave", t("End the presentation"), () => controller.abort()),
  );

  const listElementsUpToSlide = () => slides.slice(0, slideIndex + 1).flat();

  async function updateQrCode() {
    const figure = article.querySelector(
      "[data-on-slide][data-widget], [data-on-slide] [data-widget]",
    );
    const anchor = listElementsUpToSlide().findLast((element) => element.id);
    if (qrPanel.hidden) return;
    const requestNumber = ++qrRequestCount;
    const link = await createLink(figure?.id ?? anchor?.id ?? "");
    // A figure's link is compressed asynchronously, and can resolve after a later request.
    if (requestNumber === qrRequestCount) renderQrCode(qrPanel, link, t);
  }

  /** @param {number} targetIndex */
  function goToSlide(targetIndex) {
    slideIndex = Math.max(0, Math.min(slides.length - 1, targetIndex));
    position.textContent = `${slideIndex + 1} / ${slides.length}`;
    section.textContent = getSectionTitle(listElementsUpToSlide());
    bar.style.setProperty("--done", `${(100 * (slideIndex + 1)) / slides.length}%`);
    const keepsFocus = [bar, ...slides[slideIndex]].some((element) =>
      element.contains(document.activeElement),
    );
    showSlide(article, slides[slideIndex]);
    if (!keepsFocus) bar.focus();
    updateQrCode();
  }

  /** @param {EventTarget | null} target any node in the page */
  function goToContainingSlide(target) {
    const containsTarget = (/** @type {Element} */ element) =>
      target instanceof Node && element.contains(target);
    const index = slides.findIndex((slide) => slide.some(containsTarget));
    if (index >= 0) goToSlide(index);
  }

  /** @param {MouseEvent} event */
  function followLinkInPage({ target }) {
    const link = /** @type {Element} */ (target).closest("a");
    if (link?.pathname !== location.pathname) return;
    goToContainingSlide(document.getElementById(decodeURIComponent(link.hash.slice(1))));
  }

  /** @param {boolean} isShown */
  function setQrCodeVisible(isShown) {
    qrPanel.hidden = !isShown;
    qrButton.setAttribute("aria-pressed", `${isShown}`);
    goToSlide(slideIndex);
  }

  /** @param {KeyboardEvent} event */
  function handleKeydown(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.key === "Tab") isFocusFromPointer = false;
    const isInControl =
      target.closest(USES_ARROWS) || (!isFocusFromPointer && target.closest(USES_ARROWS_AFTER_TAB));
    if (event.key === "Escape" && !isInControl) return controller.abort();
    // Material navigates on ".", which a presentation remote sends to blank the screen.
    if (event.key.length === 1 && !isInControl) event.stopPropagation();
    // A presentation remote sends the page keys, which must work even if a slider has the focus.
    const pageKeyTargets = { PageDown: slideIndex + 1, PageUp: slideIndex - 1 };
    const arrowKeyTargets = {
      ArrowRight: slideIndex + 1,
      ArrowLeft: slideIndex - 1,
      Home: 0,
      End: slides.length,
    };
    const targetIndex = /** @type {Record<string, number>} */ ({
      ...pageKeyTargets,
      ...(isInControl ? {} : arrowKeyTargets),
      ...(target.closest(USES_SPACE)
        ? {}
        : { " ": event.shiftKey ? slideIndex - 1 : slideIndex + 1 }),
    })[event.key];
    if (targetIndex === undefined || event.altKey || event.metaKey || event.isComposing) return;
    event.preventDefault();
    goToSlide(targetIndex);
  }

  // In full screen, the browser handles Escape and sends no keydown.
  function handleFullscreenChange() {
    const isTyping = document.activeElement?.closest("[data-source]");
    if (!document.fullscreenElement && !isTyping) controller.abort();
  }

  const resizeObserver = new ResizeObserver(() =>
    requestAnimationFrame(() => shrinkSlideToFit(article)),
  );
  resizeObserver.observe(article);
  const mutationObserver = new MutationObserver(updateQrCode);
  mutationObserver.observe(article, {
    subtree: true,
    attributeFilter: ["aria-busy"],
    childList: true,
  });
  document.addEventListener("keydown", handleKeydown, { signal });
  document.addEventListener("pointerdown", () => (isFocusFromPointer = true), { signal });
  document.addEventListener("fullscreenchange", handleFullscreenChange, { signal });
  article.addEventListener("click", followLinkInPage, { signal });
  article.addEventListener("coursebook-show", ({ target }) => goToContainingSlide(target), {
    signal,
  });
  window.addEventListener("resize", () => goToSlide(slideIndex), { signal });
  pageSignal.addEventListener("abort", () => controller.abort(), { signal });
  signal.addEventListener("abort", () => {
    mutationObserver.disconnect();
    resizeObserver.disconnect();
    for (const element of [styleElement, qrPanel, bar]) element.remove();
    showSlide(article, []);
    if (document.fullscreenElement) document.exitFullscreen();
    opener.focus({ preventScroll: true });
    slides[slideIndex][0].scrollIntoView();
  });

  document.body.prepend(styleElement, qrPanel);
  document.body.append(bar);
  document.documentElement.requestFullscreen?.().catch(() => {});
  setQrCodeVisible(false);
}
