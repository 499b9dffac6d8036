// "Edit this model": a figure's source files, under the figure.

import { Draft } from "../saved-work/draft.js";
import { createButton, createElement, queryElement } from "../shared/elements.js";
import { t } from "../shared/i18n.js";
import { CodeEditor } from "./code-editor.js";
import { createDraftNotice } from "./draft-notice.js";
import { diagnoseEditConflict } from "./edit-conflicts.js";
import { EditedModelRenderer } from "./edited-model-renderer.js";
import { OutputView } from "./output-view.js";
import { mountSavedEditNotice } from "./saved-edit-notice.js";

/** @typedef {import("../figures/page-context.js").PageContext} PageContext */
/** @typedef {import("../saved-work/page-work.js").PageWork} PageWork */

// A faster render leaves the status unchanged, so that it does not flicker during a drag.
const RUNNING_STATUS_DELAY_MS = 250;

class ModelEditor {
  #runningTimer = 0;

  /**
   * @param {import("../figures/group.js").FigureGroup} group
   * @param {import("../figures/view.js").FigureView} view
   * @param {PageWork} work
   * @param {PageContext} context
   */
  constructor(group, view, work, context) {
    this.view = view;
    this.context = context;
    this.runButton = createButton("run", t("Run"), () => this.runEditedFiles());
    this.runButton.className = "cb-primary";
    this.stopButton = createButton("stop", t("Stop"), () => this.renderer.stopRender());
    this.stopButton.disabled = true;
    this.status = createElement("span", { class: "cb-result", role: "status" });
    this.output = new OutputView(createElement("div", { class: "cb-said" }), context);
    /** @type {EditedModelRenderer} */
    this.renderer = new EditedModelRenderer(
      group,
      view,
      this.output,
      (outcome) => this.#showStatus(outcome),
      () => this.#showRunningStatus(),
    );
    this.files = work.listModelFiles(view.spec).map((file) => this.#createFilePane(file, work));
    const options = this.files.map(({ option }) => option);
    this.fileSelect = /** @type {HTMLSelectElement} */ (
      createElement("select", { translate: "no" }, ...options)
    );
    this.fileSelect.addEventListener("change", () => this.#openFile(this.fileSelect.value));
    const resetButton = createButton("reset", t("Reset"), () => this.resetFiles());
    this.panel = createElement(
      "div",
      { class: "cb-model", hidden: "" },
      createElement(
        "label",
        { class: "cb-files" },
        createElement("span", {}, t("Source file")),
        this.fileSelect,
      ),
      ...this.files.map(({ pane }) => pane),
      createElement(
        "div",
        { class: "cb-actions" },
        this.runButton,
        this.stopButton,
        resetButton,
        this.status,
      ),
      this.output.container,
    );
    view.queryElement(".cb-foot").after(this.panel);
    const badge = createElement("span", { class: "cb-basis cb-edited" }, t("Edited model"));
    view.queryElement(".cb-head").append(badge);
    // The figure's Reset button also restores the original model, but keeps the draft.
    const toolbar = view.queryElement(".cb-foot");
    toolbar
      .querySelector('[name="reset"]')
      ?.addEventListener("click", () => this.#restoreOriginal());
    this.currentFile = this.files.find(({ draft }) => draft.isEdited) ?? this.files[0];
    for (const { draft } of this.files) {
      draft.watchCode(() => {
        if (this.renderer.appliedFiles && this.stopButton.disabled) this.#showAppliedStatus();
      });
    }
  }

  /** Return the source code of each edited file, by path. */
  #getEditedFiles() {
    const editedFiles = this.files.filter(({ draft }) => draft.isEdited);
    return Object.fromEntries(editedFiles.map(({ path, draft }) => [path, draft.code]));
  }

  /** Show whether the figure was rendered by the code that is in the editor now. */
  #showAppliedStatus() {
    const isCurrent =
      JSON.stringify(this.renderer.appliedFiles) === JSON.stringify(this.#getEditedFiles());
    const message = isCurrent
      ? t("The figure follows your code.")
      : t("The figure shows an earlier version of your code.");
    if (this.status.textContent !== message) this.status.textContent = message;
  }

  /**
   * @param {ReturnType<PageWork["listModelFiles"]>[number]} file
   * @param {PageWork} work
   */
  #createFilePane({ id, path, name, source }, work) {
    const draft = new Draft(work, { id, kind: "model" }, source);
    const container = createElement("div", { "data-source": "", translate: "no" });
    const pane = createElement("div", {}, container);
    const editor = new CodeEditor(container, draft, this.context, {
      label: name,
      onRun: () => this.runEditedFiles(),
      onLeave: () => this.runButton.focus(),
    });
    const notice = createDraftNotice(draft, () => draft.resetCode(), this.runButton);
    pane.prepend(notice);
    const option = createElement("option", { value: path });
    const updateOptionLabel = () => {
      option.textContent = draft.isEdited ? t("{name} (edited)", { name }) : name;
    };
    draft.watchCode(updateOptionLabel);
    updateOptionLabel();
    return { path, name, draft, editor, pane, option };
  }

  /**
   * @param {string} path
   * @param {number} [line]
   */
  async #openFile(path, line) {
    this.currentFile = this.files.find((file) => file.path === path) ?? this.currentFile;
    this.fileSelect.value = this.currentFile.path;
    for (const file of this.files) file.pane.hidden = file !== this.currentFile;
    const { editor, draft } = this.currentFile;
    // A file may define several widgets, so it opens at this widget's function.
    const definition = `def ${this.view.spec.figure.attribute}(`;
    const definitionLine = draft.code.split("\n").findIndex((text) => text.startsWith(definition));
    const targetLine =
      line ?? (!editor.codeMirror && this.currentFile === this.files.at(-1) ? definitionLine : 0);
    await editor.loadEditor().catch(console.warn);
    if (targetLine > 0) editor.codeMirror?.showLine(targetLine);
  }

  async togglePanel() {
    const isOpen = this.panel.hidden;
    this.panel.hidden = !isOpen;
    queryElement(this.view.element, '[name="edit"]').setAttribute("aria-expanded", `${isOpen}`);
    if (!isOpen) return;
    await this.#openFile(this.currentFile.path);
    this.panel.scrollIntoView({ block: "nearest" });
    this.renderer.runtime.warmUpPython();
  }

  async runEditedFiles() {
    const editedFiles = this.#getEditedFiles();
    if (!Object.keys(editedFiles).length) {
      await this.#restoreOriginal();
      this.status.textContent = t("Change the code, then run it.");
    } else {
      this.status.textContent = t("Running…");
      await this.renderer.applyFiles(editedFiles);
      this.view.scheduleAnnouncement();
    }
    if (document.activeElement === this.runButton) this.#scrollToOutcome();
  }

  /** Scroll to the output or the figure, because on a phone the editor fills the viewport. */
  #scrollToOutcome() {
    const outputElement = this.output.container;
    const isFigureScrolledAway = this.view.body.getBoundingClientRect().bottom < innerHeight / 3;
    if (outputElement.firstChild) outputElement.scrollIntoView({ block: "nearest" });
    else if (isFigureScrolledAway && this.view.renderer.isEdited)
      this.view.element.scrollIntoView();
    else this.status.scrollIntoView({ block: "nearest" });
  }

  /** @param {import("./user-runtime.js").RunOutcome} [outcome] */
  #showStatus(outcome) {
    if (outcome && document.activeElement === this.stopButton) this.runButton.focus();
    this.stopButton.disabled = Boolean(outcome);
    clearTimeout(this.#runningTimer);
    if (!outcome) {
      if (!this.renderer.runtime.isReady) this.status.textContent = t("Starting Python…");
    } else if (outcome.html === undefined) {
      if (outcome.errorInfo) this.#showErrorLocation(outcome.errorInfo);
      const announcement = createElement("span", { class: "cb-unseen" }, this.output.summary);
      this.status.replaceChildren(
        outcome.rejection ?? t("The figure was not redrawn."),
        announcement,
      );
    } else this.#showAppliedStatus();
  }

  #showRunningStatus() {
    const show = () => {
      this.status.textContent = t("Running…");
    };
    if (this.status.textContent === t("Starting Python…")) show();
    else this.#runningTimer = window.setTimeout(show, RUNNING_STATUS_DELAY_MS);
  }

  /** @param {{file: string, line: number}} errorInfo */
  #showErrorLocation({ file, line }) {
    const path = file.replace("/book/", "");
    const conflict = diagnoseEditConflict(this.files, path);
    if (conflict) this.output.appendOutput("note", conflict.advice);
    if (conflict?.file) this.#openFile(conflict.file.path);
    else this.#openFile(path, line);
  }

  async #restoreOriginal() {
    await this.renderer.restoreBookRenderer();
    this.status.textContent = "";
  }

  resetFiles() {
    for (const { draft } of this.files) draft.resetCode();
    return this.#restoreOriginal();
  }
}

/**
 * @param {PageWork} work
 * @param {PageContext} context
 * @returns {(id: string) => Promise<void>} opens or closes a figure's editor
 */
export function mountModelEditors(work, context) {
  /** @type {Map<string, ModelEditor>} */
  const editors = new Map();
  /** @param {string} id */
  function getEditor(id) {
    const figure = context.figures.findFigure(id);
    if (figure && !editors.has(id)) {
      editors.set(id, new ModelEditor(figure.group, figure.view, work, context));
    }
    return editors.get(id);
  }
  for (const spec of context.payload.groups.flatMap((group) => group.figures)) {
    mountSavedEditNotice(spec, work, async () => {
      const editor = getEditor(spec.figure.id);
      await editor?.togglePanel();
      editor?.runButton.focus({ preventScroll: true });
      await editor?.runEditedFiles();
    });
  }
  return async (id) => getEditor(id)?.togglePanel();
}
