// Saves long text that the reader types into a figure, and puts it back on a later visit.

import { listCodeVersions, replaceCode } from "../saved-work/merge.js";
import { isMostlyReplaced, MIN_SAVED_LENGTH } from "../saved-work/text-changes.js";
import { LINK_PREFIX } from "../shared/encoding.js";
import { t } from "../shared/i18n.js";
import { createVersionList } from "./version-list.js";

/** @typedef {import("../saved-work/page-work.js").PageWork} PageWork */
/** @typedef {import("../figures/group.js").FigureGroup} FigureGroup */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextBox */

/** @type {(input: TextBox, text: string) => boolean} */
const shouldSaveText = (input, text) =>
  input.matches("textarea") ? text.trim() !== "" : text.length >= MIN_SAVED_LENGTH;

/** The saved text of one control in one group of figures. */
class SavedText {
  /** @type {string | undefined} The saved text that this page last wrote or read. */
  #shownText;
  /**
   * @type {string | undefined} The value in the figure's state that overrides the saved text, such
   * as the last accepted value after a reload, if the saved text was rejected.
   */
  #overridingText;
  /** @type {TextBox | undefined} The input that was edited last, if several figures have one. */
  #lastInput;
  #versionList;

  /**
   * @param {FigureGroup} group
   * @param {string} name the control's name
   * @param {PageWork} work
   * @param {import("../figures/page-context.js").PageContext} context
   */
  constructor(group, name, work, context) {
    this.group = group;
    this.name = name;
    this.work = work;
    /** @type {import("../saved-work/page-work.js").WorkOwner} */
    this.owner = { id: `${group.id}/#${name}`, kind: "text" };
    this.isFromLink = context.initialFragment.startsWith(LINK_PREFIX);
    // Read before the first render, because Reset is available while Python loads.
    this.#overridingText = this.#getStateText();
    const view =
      group.views.find(({ body }) => body.contains(this.#input ?? null)) ?? group.views[0];
    this.#versionList = createVersionList({
      getTitle: (count) => t("Your saved texts: {count}", { count }),
      onRestore: (text) => this.#restoreVersion(text),
      onDelete: (text) => this.#deleteVersion(text),
      focusTarget: view.queryElement('.cb-foot [name="share"]'),
    });
    view.queryElement(".cb-foot").after(this.#versionList.element);
    const observer = new MutationObserver(() => this.synchronizeText());
    for (const { element } of group.views) {
      observer.observe(element, { attributeFilter: ["aria-busy", "data-status"] });
    }
    work.watchEntry(this.owner.id, () => this.synchronizeText());
  }

  get #entry() {
    return this.work.getEntry(this.owner.id);
  }

  /** @returns {TextBox | undefined} undefined while no figure renders the control */
  get #input() {
    if (this.#lastInput?.isConnected) return this.#lastInput;
    const selector = `:is(textarea, [type=text])[name="${CSS.escape(this.name)}"]`;
    const inputs = this.group.views.flatMap(({ body }) => [...body.querySelectorAll(selector)]);
    return /** @type {TextBox | undefined} */ (inputs[0]);
  }

  /** The control's value in the figure's state, unless it is the initial value or from a link. */
  #getStateText() {
    const value = this.group.history.state[this.name];
    return typeof value === "string" && !this.isFromLink ? value : undefined;
  }

  /** @param {TextBox} input that has just received input */
  saveInput(input) {
    this.#lastInput = input;
    const { value } = input;
    const savedText = this.#entry?.code;
    const code = shouldSaveText(input, value) ? value : undefined;
    const wasShown = savedText === this.#shownText;
    this.#shownText = code;
    this.#overridingText = undefined;
    if (code === savedText) return;
    const isEdit = savedText === undefined || (wasShown && !isMostlyReplaced(savedText, value));
    this.work.updateEntry(this.owner, isEdit ? { code } : replaceCode(this.#entry, code));
  }

  /** @type {(input: TextBox, text: string) => void} */
  #fillInput(input, text) {
    input.value = text;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }

  /** @param {string} text */
  #restoreVersion(text) {
    const input = this.#input;
    if (!input) return;
    this.#shownText = undefined;
    this.#fillInput(input, text);
    this.work.updateEntry(this.owner, replaceCode(this.#entry, text));
  }

  /** @param {string} text */
  #deleteVersion(text) {
    const { code, history } = this.#entry ?? {};
    this.work.updateEntry(this.owner, {
      code: code === text ? undefined : code,
      history: history?.filter((version) => version !== text),
    });
  }

  /** Reconcile the input and the saved entry after either has changed. */
  synchronizeText() {
    const isRendering = this.group.views.some(({ element }) =>
      element.matches("[aria-busy], [data-status=static]"),
    );
    if (isRendering) return;
    const [input, entry] = [this.#input, this.#entry];
    const savedText = entry?.code;
    if (input && savedText !== undefined) {
      const isDraft = input.matches("[data-draft]");
      const overridingText = isDraft ? undefined : this.#overridingText;
      this.#overridingText = undefined;
      const isUntouched = isDraft
        ? input.value === ""
        : !this.isFromLink && !(this.name in this.group.history.state);
      if (input.value === savedText) this.#shownText = savedText;
      else if (savedText === this.#shownText) {
        // Reset, undo, a preset, a link or a submission replaced the text, so it moves to the
        // history.
        this.#shownText = undefined;
        this.work.updateEntry(this.owner, replaceCode(entry, undefined));
        return;
      } else if (overridingText !== undefined && input.value !== overridingText) {
        // Reset, undo or a preset replaced `overridingText`, so both texts move to the history.
        const code = shouldSaveText(input, overridingText) ? overridingText : undefined;
        const versions = replaceCode(entry, code);
        this.work.updateEntry(this.owner, replaceCode(versions, undefined));
        return;
      } else if (input.value === this.#shownText || isUntouched) {
        this.#shownText = savedText;
        this.#fillInput(input, savedText);
      } else this.#overridingText = this.#getStateText();
    } else this.#overridingText = undefined;
    this.#versionList.setVersions(listCodeVersions(entry).filter((text) => text !== input?.value));
  }
}

/**
 * @param {PageWork} work
 * @param {import("../figures/page-context.js").PageContext} context
 * @returns {(input: TextBox) => void} saves the text of a figure's box after an input event
 */
export function mountSavedTexts(work, context) {
  /** @type {Map<string, SavedText>} */
  const savedTexts = new Map();
  /** @type {(group: FigureGroup, name: string) => SavedText} */
  function getSavedText(group, name) {
    const key = `${group.id}/#${name}`;
    const savedText = savedTexts.get(key) ?? new SavedText(group, name, work, context);
    savedTexts.set(key, savedText);
    return savedText;
  }
  function mountNewEntries() {
    for (const [page, id, { kind }] of work.store.listItems()) {
      if (page !== work.payload.page || kind !== "text" || savedTexts.has(id)) continue;
      const [figureId, name] = id.split("/#");
      const group = context.figures.findGroup(figureId);
      if (group && name) getSavedText(group, name).synchronizeText();
    }
  }
  work.watchEntry(undefined, mountNewEntries);
  // Deferred, because restoring a text dispatches an input event that needs this function's result.
  queueMicrotask(mountNewEntries);
  return (input) => {
    const group = context.figures.findFigure(input.closest("[data-widget]")?.id ?? "")?.group;
    if (group) getSavedText(group, input.name).saveInput(input);
  };
}
