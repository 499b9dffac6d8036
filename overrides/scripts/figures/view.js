// The DOM of one <figure>: its output, its status and its notices.
import { getElement, queryElement, setOrRemoveAttribute } from "../shared/elements.js";
import { resolveSubmittedDrafts } from "./input.js";
import { patchBody } from "./patch.js";
import { BookRenderer } from "./renderer.js";
import { serializeState } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./renderer.js").Renderer} Renderer */

const ANNOUNCEMENT_DEBOUNCE_MS = 700;
const SLOW_INDICATOR_DELAY_MS = 250;

export class FigureView {
  renderedKey = serializeState({});
  /** Whether Python in this browser has rendered the figure. */
  isLive = false;
  /** @type {Renderer} */
  #renderer;
  /** The reason why the value of a `[data-rejected]` input was rejected. */
  rejectionMessage = "";
  #announcementTimer = 0;
  #slowTimer = 0;
  /** @type {WeakMap<State, string>} Cached, because a state may hold a long text. */
  #stateKeyCache = new WeakMap();

  /**
   * @param {import("../shared/protocol.js").FigureSpec} spec
   * @param {import("./page-context.js").PageContext} context
   */
  constructor(spec, context) {
    this.spec = spec;
    this.element = getElement(spec.figure.id);
    this.body = this.queryElement(".cb-body");
    /** @type {BookRenderer} */
    this.bookRenderer = new BookRenderer(this, context);
    this.#renderer = this.bookRenderer;
  }

  /** `bookRenderer`, except while the reader's edited model is applied. */
  get renderer() {
    return this.#renderer;
  }

  /** @param {Renderer} renderer */
  setRenderer(renderer) {
    this.#renderer = renderer;
    this.element.toggleAttribute("data-edited", renderer.isEdited);
  }

  /** @param {string} selector */
  queryElement(selector) {
    return queryElement(this.element, selector);
  }

  /** @param {State} state */
  selectState(state) {
    return Object.fromEntries(
      Object.entries(state).filter(([key]) => this.spec.keys.includes(key)),
    );
  }

  /** @param {State} state the group's state */
  getStateKey(state) {
    const key = this.#stateKeyCache.get(state) ?? serializeState(this.selectState(state));
    this.#stateKeyCache.set(state, key);
    return key;
  }

  /**
   * @param {string} html
   * @param {string} key of the state that it shows
   * @param {boolean} isCurrent
   */
  showHtml(html, key, isCurrent) {
    patchBody(this.body, html, isCurrent);
    this.renderedKey = key;
    // A widget rejects a submitted text by rendering a warning verdict.
    if (isCurrent)
      resolveSubmittedDrafts(this.body, !this.body.querySelector(".cb-verdict.cb-warning"));
  }

  /** @param {boolean} isBusy */
  setBusy(isBusy) {
    setOrRemoveAttribute(this.element, "aria-busy", isBusy ? "true" : undefined);
    if (isBusy) {
      // A timer, because a CSS transition delay would paint the figure twice for every input.
      this.#slowTimer ||= window.setTimeout(
        () => (this.element.dataset.slow = ""),
        SLOW_INDICATOR_DELAY_MS,
      );
    } else {
      clearTimeout(this.#slowTimer);
      this.#slowTimer = 0;
      delete this.element.dataset.slow;
    }
  }

  /** @param {"static" | "live" | "error"} status */
  setStatus(status) {
    if (this.element.dataset.status !== status) this.element.dataset.status = status;
  }

  /**
   * @param {string} message "" to clear
   * @param {{isWarning?: boolean, canRetry?: boolean}} options
   */
  showNotice(message, { isWarning = false, canRetry = false } = {}) {
    const notice = this.queryElement(".cb-notice");
    if (!message && !notice.textContent) return;
    notice.textContent = message;
    notice.classList.toggle("cb-warning", isWarning);
    this.queryElement('button[name="retry"]').hidden = !canRetry;
    this.queryElement(".cb-link").hidden = true;
  }

  /** Clear the notice, but keep `rejectionMessage` while an input holds the rejected value. */
  clearNotice() {
    if (!this.body.querySelector("[data-rejected]")) this.rejectionMessage = "";
    this.showNotice(this.rejectionMessage, { isWarning: Boolean(this.rejectionMessage) });
  }

  /** Announce the result to screen readers, once the input has stopped. */
  scheduleAnnouncement() {
    clearTimeout(this.#announcementTimer);
    this.#announcementTimer = window.setTimeout(() => {
      // On a slow connection, the figure still shows the previous result.
      if (this.element.isConnected && this.element.hasAttribute("aria-busy")) {
        return this.scheduleAnnouncement();
      }
      const markedResults = this.body.querySelectorAll("[data-announce]");
      const results = markedResults.length
        ? markedResults
        : this.body.querySelectorAll(".cb-readout");
      this.queryElement(".cb-announcer").textContent = Array.from(
        results,
        (result) => result.textContent,
      ).join(" ");
    }, ANNOUNCEMENT_DEBOUNCE_MS);
  }
}
