// Cells and exercises. Those of one page share an interpreter, and run in the order of the
// requests.

import { Draft } from "../saved-work/draft.js";
import {
  createElement,
  getElement,
  queryElement,
  setOrRemoveAttribute,
} from "../shared/elements.js";
import { t } from "../shared/i18n.js";
import { CodeEditor } from "./code-editor.js";
import { createDraftNotice } from "./draft-notice.js";
import { OutputView } from "./output-view.js";
import { UserRuntime } from "./user-runtime.js";

class Cell {
  /** @type {Promise<void> | undefined} */
  #pendingRun;
  /** @type {string | undefined} The code of the last run, if it failed. A saved pass is kept. */
  #failedCode;

  /**
   * @param {import("../shared/protocol.js").Task} task
   * @param {Cell[]} precedingCells the cells whose variables this one can use
   * @param {UserRuntime} runtime
   * @param {import("../saved-work/page-work.js").PageWork} work
   * @param {import("../figures/page-context.js").PageContext} context
   */
  constructor(task, precedingCells, runtime, work, context) {
    this.task = task;
    this.precedingCells = precedingCells;
    this.runtime = runtime;
    this.work = work;
    this.figure = getElement(task.id);
    this.draft = new Draft(work, task, task.code ?? "");
    /** The code that later cells run as their prerequisite: never code that hung or failed. */
    this.lastValidCode =
      work.getEntry(task.id)?.result === "pass" ? this.draft.code : this.draft.original;
    this.output = new OutputView(queryElement(this.figure, "[data-output]"), context);
    this.prerenderedOutput = [...this.output.container.children];
    this.status = queryElement(this.figure, ".cb-result");
    this.runButton = queryElement(this.figure, 'button[name="run"]');
    this.stopButton = queryElement(this.figure, 'button[name="stop"]');

    const source = queryElement(this.figure, "[data-source]");
    const editor = new CodeEditor(source, this.draft, context, {
      label: `${queryElement(this.figure, ".cb-title").textContent}`,
      onRun: () => this.runCode(),
      onLeave: () => this.runButton.focus(),
    });
    if (this.draft.isEdited) editor.loadEditor().catch(console.warn);
    source.before(createDraftNotice(this.draft, () => this.resetCode(), this.runButton));
    source.addEventListener("click", () => runtime.warmUpPython());
    source.addEventListener("input", () => runtime.warmUpPython(), { once: true });
    this.runButton.addEventListener("click", () => this.runCode());
    this.stopButton.addEventListener("click", () => runtime.restartPython());
    queryElement(this.figure, 'button[name="reset"]').addEventListener("click", () =>
      this.resetCode(),
    );
    this.draft.watchCode(() => this.#showSavedResult());
    this.#showSavedResult();
    // The prerendered output belongs to the author's code.
    if (this.draft.isEdited) this.output.clearOutput();
  }

  #showSavedResult() {
    this.figure.toggleAttribute("data-edited", this.draft.isEdited);
    if (this.task.kind !== "exercise" || this.#pendingRun) return;
    const result = this.work.getEntry(this.task.id)?.result;
    const hasFailed = this.#failedCode === this.draft.code;
    setOrRemoveAttribute(this.figure, "data-result", hasFailed ? "fail" : result);
    this.figure.toggleAttribute("data-solved", result === "pass");
    queryElement(this.figure, ".cb-basis").textContent =
      result === "pass" ? t("Solved") : t("Exercise");
  }

  /** @param {"idle" | "running" | "error"} status */
  #setStatus(status) {
    const isRunning = status === "running";
    this.figure.dataset.status = status;
    if (!isRunning && document.activeElement === this.stopButton) this.runButton.focus();
    this.stopButton.toggleAttribute("disabled", !isRunning);
    // `disabled` would remove the focus from the button.
    setOrRemoveAttribute(this.runButton, "aria-disabled", isRunning ? "true" : undefined);
    // Reserve the previous output's height until the new output is complete.
    const { container } = this.output;
    container.style.minHeight = isRunning ? `${container.offsetHeight}px` : "";
  }

  /** @param {string} code */
  #buildRequest(code) {
    const { kind, file, check } = this.task;
    const precedingCells = this.precedingCells.map((cell) => ({
      file: cell.task.file,
      code: cell.lastValidCode,
    }));
    return kind === "cell"
      ? { run: kind, cell: { file, code }, preceding_cells: precedingCells }
      : { run: kind, code, check };
  }

  runCode() {
    this.#pendingRun ??= this.#executeCode();
  }

  async #executeCode() {
    const { code } = this.draft;
    const { runtime, status, task } = this;
    this.#setStatus("running");
    this.figure.removeAttribute("data-result");
    if (runtime.pendingRunCount) status.textContent = t("Waiting for another cell…");
    else status.textContent = runtime.isReady ? "" : t("Starting Python…");
    const request = this.#buildRequest(code);
    // A later cell may be queued before this one has finished.
    const previousValidCode = this.lastValidCode;
    this.lastValidCode = code;
    const { errorInfo, wasAborted, wasStopped } = await runtime.runCode(
      request,
      this.output,
      () => {
        status.textContent = t("Running…");
      },
    );
    const hasPassed = !errorInfo && !wasAborted;
    if (!hasPassed) this.lastValidCode = previousValidCode;
    this.#pendingRun = undefined;
    if (!this.figure.isConnected) return;
    const isFailedCheck = errorInfo?.file === "<check>" && errorInfo.kind === "AssertionError";
    this.#setStatus(hasPassed || wasStopped || isFailedCheck ? "idle" : "error");
    const announcement = createElement("span", { class: "cb-unseen" }, this.output.summary);
    status.replaceChildren(
      this.output.container.firstChild ? announcement : t("Done, with no output."),
    );
    const shouldSaveResult =
      task.kind === "exercise" || (this.draft.isEdited && code === this.draft.code);
    this.#failedCode = hasPassed || wasAborted ? undefined : code;
    if (shouldSaveResult) this.work.updateEntry(task, { result: hasPassed ? "pass" : "fail" });
    if (wasStopped) runtime.warmUpPython();
  }

  async resetCode() {
    // Restarting would abort another cell's run, so in that case the variables are kept.
    if (this.#pendingRun || !this.runtime.pendingRunCount) this.runtime.restartPython();
    await this.#pendingRun;
    this.#failedCode = undefined;
    this.draft.resetCode();
    this.lastValidCode = this.draft.original;
    this.output.container.replaceChildren(...this.prerenderedOutput);
    this.status.textContent = "";
    this.#setStatus("idle");
  }
}

/**
 * @param {import("../saved-work/page-work.js").PageWork} work
 * @param {import("../figures/page-context.js").PageContext} context
 */
export function mountCells(work, context) {
  const runtime = new UserRuntime(context);
  /** @type {Cell[]} */
  const cells = [];
  for (const task of work.tasks) {
    if (task.kind === "cell") cells.push(new Cell(task, [...cells], runtime, work, context));
    if (task.kind === "exercise") new Cell(task, [], runtime, work, context);
  }
}
