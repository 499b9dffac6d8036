// Covers a figure until the reader has made a prediction. The figure keeps its size, so the layout
// does not shift.

import { createButton, createElement, getElement, queryElement } from "../shared/elements.js";
import { decodeLink, LINK_PREFIX } from "../shared/encoding.js";
import { t } from "../shared/i18n.js";
import { ROOT_URL } from "../shared/site-config.js";

export class PredictionOverlay {
  /**
   * @param {string} figureId
   * @param {HTMLElement} quiz
   * @param {import("../figures/page-context.js").PageContext} context
   * @param {() => void} onSkip
   */
  constructor(figureId, quiz, context, onSkip) {
    this.figure = getElement(figureId);
    this.context = context;
    this.onSkip = onSkip;
    this.guessElement = createElement("div", { class: "cb-your-guess" });
    const questionButton = createButton("guess", t("Go to the question"), () => {
      // In a presentation, the question is on another slide.
      quiz.dispatchEvent(new Event("coursebook-show", { bubbles: true }));
      quiz.scrollIntoView({ block: "center" });
      queryElement(quiz, "input").focus({ preventScroll: true });
    });
    const skipButton = createButton("skip", t("Show it anyway"), () => this.skipPrediction());
    this.overlay = createElement(
      "div",
      { class: "cb-cover" },
      createElement("div", { class: "cb-cover-mark", "aria-hidden": "true" }, "?"),
      createElement("b", {}, t("Make your guess, and this figure will answer.")),
      createElement("div", { class: "cb-actions" }, questionButton, skipButton),
    );
    this.figure.prepend(this.overlay);

    const signal = context.pageSignal;
    const handleUrl = (/** @type {string} */ url) => this.#handleFragment(new URL(url).hash);
    if (this.#wasRevealedByLink()) this.revealFigure();
    this.#handleFragment(context.initialFragment);
    window.addEventListener("hashchange", ({ newURL }) => handleUrl(newURL), { signal });
    // Material follows a link within the page without a hashchange.
    const handleClick = (/** @type {Event} */ { target }) => {
      const link = /** @type {Element} */ (target).closest?.("a[href]");
      if (link instanceof HTMLAnchorElement && link.pathname === location.pathname) {
        handleUrl(link.href);
      }
    };
    document.addEventListener("click", handleClick, { signal, capture: true });
  }

  /** @param {string} fragment of a link; the figure is revealed if the link targets it */
  async #handleFragment(fragment) {
    const { id } = this.figure;
    if (fragment === `#${encodeURIComponent(id)}`) return this.#revealByLink();
    if (!fragment.startsWith(LINK_PREFIX)) return;
    const link = await decodeLink(fragment.slice(LINK_PREFIX.length)).catch(() => undefined);
    const group = this.context.figures.findFigure(id)?.group;
    // The message about a corrupt link may be under this overlay.
    if (!link?.figures) this.revealFigure();
    else if (link.figures[`${group?.id}`] && (link.at ?? id) === id) this.#revealByLink();
  }

  get #storageKey() {
    return `coursebook uncovered ${ROOT_URL} ${this.context.payload.page} ${this.figure.id}`;
  }

  /** The link's fragment does not stay in the URL, so a reload needs a record in the session. */
  #revealByLink() {
    this.revealFigure();
    try {
      sessionStorage.setItem(this.#storageKey, "");
    } catch {
      // Storage is blocked or full: the figure stays uncovered until the next reload.
    }
  }

  #wasRevealedByLink() {
    try {
      return sessionStorage.getItem(this.#storageKey) !== null;
    } catch {
      return false;
    }
  }

  revealFigure() {
    this.figure.removeAttribute("data-covered");
    this.overlay.remove();
  }

  skipPrediction() {
    this.onSkip();
    // The button that had the focus is gone.
    this.figure.tabIndex = -1;
    this.figure.focus({ preventScroll: true });
  }

  /**
   * @param {(Node | string)[]} guessNodes empty to remove the guess
   * @param {string} verdict
   * @param {boolean | undefined} isRight
   */
  showGuess(guessNodes, verdict, isRight) {
    if (!guessNodes.length) return this.guessElement.remove();
    this.guessElement.dataset.mark = isRight ? "right" : "wrong";
    const label = createElement("span", { class: "cb-label" }, t("Your guess"));
    this.guessElement.replaceChildren(label, ...guessNodes, createElement("b", {}, verdict));
    queryElement(this.figure, ".cb-head").after(this.guessElement);
  }
}
