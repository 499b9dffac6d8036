// The editor of a draft. A <textarea> is used until CodeMirror has loaded, so that no keystroke is
// lost, a phone opens its keyboard at the first tap, and editing works if the download fails.

import { createElement } from "../shared/elements.js";
import { t } from "../shared/i18n.js";
import { isComposingKey } from "../shared/keys.js";

const NO_AUTOCORRECT_ATTRIBUTES = {
  autocorrect: "off",
  autocapitalize: "off",
  spellcheck: "false",
};

export class CodeEditor {
  /** @type {import("./editor-types.js").Editor | undefined} */
  codeMirror;
  #isComposing = false;

  /**
   * @param {HTMLElement} container may already contain a listing of the author's code
   * @param {import("../saved-work/draft.js").Draft} draft
   * @param {import("../figures/page-context.js").PageContext} context
   * @param {{label: string, onRun: () => void, onLeave: () => void}} options
   */
  constructor(container, draft, context, { label, onRun, onLeave }) {
    this.container = container;
    this.draft = draft;
    this.context = context;
    const shortcutHint = t("Ctrl+Enter runs · Esc leaves the editor");
    const attributes = { ...NO_AUTOCORRECT_ATTRIBUTES, "aria-label": `${label} (${shortcutHint})` };
    const onChange = (/** @type {string} */ code) => draft.editCode(code);
    this.options = { attributes, onChange, onRun, onLeave };
    // CodeMirror renders only the visible lines, so this listing is also used for printing.
    this.listing = container.querySelector("pre") ?? container.appendChild(createElement("pre"));
    this.listedCode = this.listing.textContent ? draft.original : undefined;
    this.textarea = /** @type {HTMLTextAreaElement} */ (
      createElement("textarea", { ...attributes, wrap: "off", autocomplete: "off" })
    );
    container.removeAttribute("tabindex");
    container.after(
      createElement("small", { class: "cb-keys", "aria-hidden": "true" }, shortcutHint),
    );
    this.listing.setAttribute("aria-hidden", "true");
    container.append(createElement("div", { class: "cb-plain" }, this.listing, this.textarea));

    this.textarea.addEventListener("input", () => onChange(this.textarea.value));
    this.textarea.addEventListener("focus", () => this.loadEditor().catch(console.warn));
    this.textarea.addEventListener("compositionstart", () => this.#setComposing(true));
    this.textarea.addEventListener("compositionend", () => this.#setComposing(false));
    this.textarea.addEventListener("keydown", (event) => {
      if (isComposingKey(event)) return;
      if (event.key === "Escape") onLeave();
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      onRun();
    });
    context.pageSignal.addEventListener("abort", () => this.codeMirror?.destroy());
    draft.watchCode(() => this.#showCode());
    this.#showCode();
  }

  /** @param {boolean} isComposing */
  #setComposing(isComposing) {
    this.#isComposing = isComposing;
    if (!isComposing) setTimeout(() => this.loadEditor().catch(console.warn));
  }

  #showCode() {
    const { code } = this.draft;
    if (this.codeMirror) this.codeMirror.setCode(code);
    else if (this.textarea.value !== code) this.textarea.value = code;
    if (code === this.listedCode) return;
    this.listedCode = code;
    const createLine = (/** @type {string} */ text) =>
      createElement("span", { class: "cb-code-line" }, `${text}\n`);
    this.listing.replaceChildren(...code.split("\n").map(createLine));
  }

  /** Load CodeMirror, and replace the <textarea> with it. */
  async loadEditor() {
    const { createEditor } = await this.context.loadBundle("editor.js");
    if (this.codeMirror || this.#isComposing || this.context.pageSignal.aborted) return;
    const { selectionStart, selectionEnd } = this.textarea;
    const hadFocus = document.activeElement === this.textarea;
    this.container.classList.add("cb-has-editor");
    this.codeMirror = createEditor(this.container, { ...this.options, code: this.draft.code });
    if (hadFocus) this.codeMirror?.focus(selectionStart, selectionEnd);
    this.textarea.remove();
  }
}
