// Shows the output of a run, using the HTML templates in the payload's `output_templates`.

import { createElement } from "../shared/elements.js";
import { t } from "../shared/i18n.js";

// A reader's code can forge an update. Without parentheses, its CSS cannot load a URL.
const SAFE_CSS = /^[\w #:;-]+$/;

export class OutputView {
  /**
   * @param {HTMLElement} container
   * @param {import("../figures/page-context.js").PageContext} context
   */
  constructor(container, context) {
    this.container = container;
    this.context = context;
    /** @type {Promise<unknown>} settles when all HTML output has been inserted */
    this.pendingHtml = Promise.resolve();
    new ResizeObserver(() => this.#makeScrollersFocusable()).observe(container);
  }

  clearOutput() {
    this.container.replaceChildren();
  }

  /**
   * @param {string} kind the kind of an OutputMessage, unless the reader's code forged it
   * @param {any} content text, or for "update" the arguments of `#updateTerminal`
   */
  appendOutput(kind, content) {
    if (kind === "update") return this.#updateTerminal(content[0], content[1]);
    const text = `${content}`;
    const { output_templates: templates } = this.context.payload;
    if (Object.hasOwn(templates, kind))
      this.container.insertAdjacentHTML(
        "beforeend",
        templates[/** @type {keyof typeof templates} */ (kind)],
      );
    const element = this.container.lastElementChild;
    if (!element || !text) return;
    if (kind !== "html") return (element.querySelector("samp") ?? element).append(text);
    this.pendingHtml = this.context.loadBundle("sanitize.js").then(
      ({ sanitizeHtml }) => {
        element.innerHTML = sanitizeHtml(text);
      },
      () => element.append(t("This tool could not be loaded. Check the connection.")),
    );
  }

  /**
   * Applies the result of Terminal.take_update in pysim.kit.execution.terminal: one node for each run.
   * @param {number} retainedCount
   * @param {[text: string, css: string][]} runs
   */
  #updateTerminal(retainedCount, runs) {
    const terminal = this.container.lastElementChild?.querySelector("samp");
    if (!terminal) return;
    while (terminal.lastChild && terminal.childNodes.length > retainedCount)
      terminal.lastChild.remove();
    for (const [text, css] of runs) {
      terminal.append(
        SAFE_CSS.test(css) ? createElement("span", { style: `${css}` }, `${text}`) : text,
      );
    }
  }

  /** Wait for pending HTML and normalize the DOM. Call it when the run has ended. */
  async finishOutput() {
    await this.pendingHtml;
    this.container.normalize();
    this.#makeScrollersFocusable();
  }

  /** Make overflowing output focusable, so that the keyboard can scroll it. */
  #makeScrollersFocusable() {
    for (const element of this.container.children) {
      if (element.scrollHeight > element.clientHeight + 1) element.setAttribute("tabindex", "0");
    }
  }

  /** The end of the text output, for screen readers. */
  get summary() {
    const elements = [...this.container.children].filter(
      (element) => !element.matches("[data-said=html]"),
    );
    const texts = elements.slice(-3).map((element) => element.textContent?.slice(-300));
    return texts.join(" ");
  }
}
