// Renders one figure from the reader's edited files, in an interpreter that nothing else uses.
import { t } from "../shared/i18n.js";
import { UserRuntime } from "./user-runtime.js";

/** @typedef {import("./user-runtime.js").RunOutcome} RunOutcome */
/** @typedef {import("../figures/renderer.js").Renderer} Renderer */

/** @implements {Renderer} */
export class EditedModelRenderer {
  isEdited = true;
  /** @type {Promise<RunOutcome> | undefined} */
  #pendingRender;
  /** @type {import("../figures/state.js").State} */
  #lastValidState = {};
  #requestedStateJson = "";
  #editCount = 0;
  /** @type {Record<string, string> | undefined} The edited files that render the figure now. */
  appliedFiles;

  /**
   * @param {import("../figures/group.js").FigureGroup} group
   * @param {import("../figures/view.js").FigureView} view
   * @param {import("./output-view.js").OutputView} output
   * @param {(outcome?: RunOutcome) => void} onStatus called without an outcome when a render starts
   * @param {() => void} onRunning called when Python starts to execute the reader's code
   */
  constructor(group, view, output, onStatus, onRunning) {
    this.group = group;
    this.view = view;
    this.output = output;
    this.context = group.context;
    this.onStatus = onStatus;
    this.onRunning = onRunning;
    this.runtime = new UserRuntime(this.context);
  }

  /**
   * Render the figure from `files`. If that succeeds, become the figure's renderer.
   * @param {Record<string, string>} files source code by path
   */
  async applyFiles(files) {
    await this.stopRender();
    const { runtime, view } = this;
    const previousDependencies = runtime.dependencies;
    const original = this.context.payload.dependencies.install;
    const install = { ...original, files: { ...original.files, ...files } };
    runtime.dependencies = { ...previousDependencies, key: `edit ${++this.#editCount}`, install };
    const outcome = await this.#startRender();
    if (outcome.html === undefined) runtime.dependencies = previousDependencies;
    else {
      this.appliedFiles = files;
      view.setRenderer(this);
    }
    this.onStatus(outcome);
    // The state may have changed during the render.
    if (outcome.html !== undefined) this.updateView();
  }

  /** Render until the figure is current. Only the latest state is requested. */
  async updateView() {
    const { view, group, context } = this;
    const isCurrent = () =>
      view.renderedKey && this.#requestedStateJson === JSON.stringify(group.history.state);
    if (this.#pendingRender) return;
    while (view.renderer === this && !context.pageSignal.aborted && !isCurrent()) {
      const outcome = await this.#startRender();
      this.onStatus(outcome);
      if (outcome.html !== undefined) continue;
      if (outcome.rejection) group.revertRejectedInput(this.#lastValidState, outcome.rejection);
      const message = t("The edited model did not finish, so the figure is out of date.");
      view.showNotice(outcome.rejection ?? message, { isWarning: true });
      break;
    }
  }

  #startRender() {
    this.#pendingRender = this.#renderCurrentState().finally(() => {
      this.#pendingRender = undefined;
      this.view.setBusy(false);
    });
    return this.#pendingRender;
  }

  /** @returns {Promise<RunOutcome>} */
  async #renderCurrentState() {
    const { view, group, context } = this;
    const { state } = group.history;
    this.#requestedStateJson = JSON.stringify(state);
    view.setBusy(true);
    this.onStatus();
    const { figure, keys } = view.spec;
    const request = { run: "model", figure, keys, state };
    const outcome = await this.runtime.runCode(request, this.output, this.onRunning);
    if (outcome.html === undefined || context.pageSignal.aborted) return outcome;
    const { sanitizeHtml } = await context.loadBundle("sanitize.js").catch(() => ({}));
    if (!sanitizeHtml) {
      this.output.appendOutput("note", t("This tool could not be loaded. Check the connection."));
      return { wasAborted: true };
    }
    view.showHtml(sanitizeHtml(outcome.html), "edited", state === group.history.state);
    view.setStatus("live");
    view.clearNotice();
    this.#lastValidState = state;
    return outcome;
  }

  async stopRender() {
    if (!this.#pendingRender) return;
    this.runtime.restartPython();
    await this.#pendingRender;
  }

  /** Return the figure to the book's own code. */
  async restoreBookRenderer() {
    const { view, group } = this;
    await this.stopRender();
    this.appliedFiles = undefined;
    view.setRenderer(view.bookRenderer);
    this.runtime.restartPython();
    view.showNotice("");
    this.output.clearOutput();
    // The edit may have added controls, whose values the original figure would reject.
    group.history.state = group.getOriginalControlState();
    group.refreshViews();
  }
}
