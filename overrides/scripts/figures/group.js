// The figures that share one state, and the render loop that keeps them up to date.
import { formatRuntimeError } from "../runtime/error-messages.js";
import { PythonRuntimeError } from "../runtime/errors.js";
import { t } from "../shared/i18n.js";
import { markRejectedInputs, resolveSubmittedDrafts, unmarkRejectedInputs } from "./input.js";
import { StateHistory } from "./state.js";
import { FigureView } from "./view.js";

/** @typedef {import("./state.js").State} State */

let hasMarkedPythonReady = false;

export class FigureGroup {
  /** @type {State} */
  #lastValidState = {};
  /** @type {State | undefined} The state that Python was rendering when it crashed, for Retry. */
  #interruptedState;
  /** @type {State} The state that the last call of `restoreState` replaced. */
  #replacedState = {};
  #isRendering = false;
  /** Whether the state came from a link or from storage, and has not been rendered yet. */
  #isUnverified = false;

  /**
   * @param {import("../shared/protocol.js").GroupSpec} spec its first figure owns the state
   * @param {import("./page-context.js").PageContext} context
   * @param {() => void} onChange called after each change of state
   */
  constructor(spec, context, onChange) {
    this.context = context;
    this.onChange = onChange;
    this.history = new StateHistory(spec.starts, spec.logs);
    this.views = spec.figures.map((figure) => new FigureView(figure, context));
    this.id = spec.figures[0].figure.id;
    /** The figure that the reader used last. It is rendered first, and shows error messages. */
    this.activeView = this.views[0];
  }

  /**
   * Replace the state. If `state` proves invalid, the group resets, and Undo reverts that.
   * @param {State} state from a link or from storage
   */
  restoreState(state) {
    this.#unmarkRejectedInputs();
    this.#lastValidState = {};
    this.#replacedState = this.history.state;
    this.history.state = state;
    this.#isUnverified = true;
    const isValidKey = (/** @type {string} */ key) =>
      this.views.some(({ spec }) => spec.keys.includes(key));
    if (!Object.keys(state).every(isValidKey)) this.#discardRestoredState();
  }

  /**
   * Go to the initial state, because a link is invalid.
   * @param {State} undoState the state that Undo returns to
   */
  resetState(undoState = this.history.state) {
    this.#unmarkRejectedInputs();
    this.#isUnverified = false;
    this.#lastValidState = this.#replacedState = {};
    this.history.state = undoState;
    if (Object.keys(undoState).length) this.history.pushState(this.#lastValidState);
  }

  /** Return the group's state without the values of controls that only an edited model has. */
  getOriginalControlState() {
    return Object.assign({}, ...this.views.map((view) => view.selectState(this.history.state)));
  }

  /**
   * Apply a reader's action to the state history, and render the result.
   * @param {FigureView} view the figure that received the input
   * @param {(history: StateHistory) => void} action
   * @param {string} [controlName] the one control that `action` sets; omitted for undo and reset
   */
  applyAction(view, action, controlName) {
    this.#unmarkRejectedInputs(controlName);
    this.activeView = view;
    this.#interruptedState = this.history.predictedState = undefined;
    action(this.history);
    // The input has changed the DOM of its controls, even if the state is the same.
    view.renderedKey = "";
    for (const groupView of this.views) groupView.clearNotice();
    view.scheduleAnnouncement();
    this.refreshViews();
  }

  /** @param {string} [controlName] */
  #unmarkRejectedInputs(controlName) {
    for (const view of this.views) unmarkRejectedInputs(view.body, controlName);
  }

  /**
   * Revert to `validState`, but leave the rejected values in their inputs to be corrected.
   * @param {State} validState
   * @param {string} message the reason for the rejection
   */
  revertRejectedInput(validState, message) {
    const { state } = this.history;
    const names = Object.keys({ ...validState, ...state });
    const changedNames = names.filter((name) => state[name] !== validState[name]);
    markRejectedInputs(this.activeView.body, changedNames);
    resolveSubmittedDrafts(this.activeView.body, false);
    this.activeView.rejectionMessage = message;
    this.history.revertToState(validState);
    this.onChange();
  }

  /** @param {FigureView} view */
  #isOutdated(view) {
    return view.renderedKey !== view.getStateKey(this.history.state);
  }

  refreshViews() {
    for (const view of this.views) view.renderer.updateView(this.history.state);
    this.onChange();
    if (!this.#isRendering) this.#runRenderLoop();
  }

  /** Render until every view is current. Only the latest state is requested, so no backlog forms. */
  async #runRenderLoop() {
    this.#isRendering = true;
    /** @type {Set<FigureView>} */
    const failedViews = new Set();
    const findNextView = () =>
      [this.activeView, ...this.views].find(
        (view) =>
          !failedViews.has(view) &&
          !view.renderer.isEdited &&
          (!view.isLive || this.#isOutdated(view)),
      );
    const { python, pageSignal } = this.context;
    try {
      await python.start();
      for (let view = findNextView(); view && !pageSignal.aborted; view = findNextView()) {
        if (!(await this.#renderView(view))) failedViews.add(view);
      }
      if (failedViews.size > 0) return;
      this.#isUnverified = false;
      const { predictedState } = this.history;
      if (predictedState && !this.activeView.renderer.isEdited) {
        this.activeView.bookRenderer.prefetchState(predictedState);
      }
    } catch (error) {
      if (!(error instanceof PythonRuntimeError)) throw error;
      this.#showRuntimeError(error);
    } finally {
      this.#isRendering = false;
    }
  }

  /**
   * @param {FigureView} view
   * @returns {Promise<boolean>} false if `view` cannot be rendered until the next input
   */
  async #renderView(view) {
    const { state } = this.history;
    const key = view.getStateKey(state);
    /** @type {import("./renderer.js").RenderResult} */
    const response = await view.bookRenderer
      .renderState(state)
      .catch((/** @type {PythonRuntimeError} */ error) => {
        if (error.reason !== "crashed" && error.reason !== "timeout") throw error;
        this.#interruptedState = state;
        return { status: "error", error: formatRuntimeError(error), needs_stdlib: false };
      });
    if (this.context.pageSignal.aborted || view.renderer.isEdited) return false;
    const isCurrent = key === view.getStateKey(this.history.state);
    if (response.status !== "ok") {
      if (isCurrent && !this.#isUnverified) {
        this.#showRenderFailure(view, response);
        return false;
      }
      if (isCurrent) this.#discardRestoredState();
      return true;
    }

    if (view.isLive || key !== view.renderedKey) view.showHtml(response.html, key, isCurrent);
    view.isLive = true;
    view.setStatus("live");
    view.setBusy(!isCurrent);
    const showsState = (/** @type {FigureView} */ groupView) =>
      groupView.renderer.isEdited || groupView.renderedKey === groupView.getStateKey(state);
    if (this.views.every(showsState)) this.#lastValidState = state;
    if (!hasMarkedPythonReady) performance.mark("python-ready");
    hasMarkedPythonReady = true;
    return true;
  }

  #discardRestoredState() {
    resolveSubmittedDrafts(this.activeView.body, false);
    this.history.endGesture();
    this.resetState(this.#replacedState);
    this.onChange();
    for (const view of this.views) view.setBusy(this.#isOutdated(view));
    const message = t("The saved settings do not fit this figure, so it shows its starting state.");
    this.activeView.showNotice(message, { isWarning: true });
  }

  /**
   * Keep the last valid output and revert to its state, so that the next input starts from there.
   * @param {FigureView} view
   * @param {import("../shared/protocol.js").FailureResponse} response
   */
  #showRenderFailure(view, response) {
    const isRejected = response.status === "rejected";
    const message = isRejected
      ? response.message
      : t("This figure could not be drawn. {error}", { error: response.error });
    this.revertRejectedInput(this.#lastValidState, message);
    for (const groupView of this.views) groupView.setBusy(false);
    view.setStatus(isRejected ? "live" : "error");
    const canRetry = !isRejected && (!view.isLive || Boolean(this.#interruptedState));
    view.showNotice(message, { isWarning: true, canRetry });
  }

  /** @param {PythonRuntimeError} error */
  #showRuntimeError(error) {
    console.warn("Python:", error.message);
    for (const view of this.views) {
      view.setStatus("error");
      view.setBusy(false);
      view.showNotice(formatRuntimeError(error), { isWarning: true, canRetry: true });
    }
  }

  retryRender() {
    this.#unmarkRejectedInputs();
    const state = this.#interruptedState;
    if (state && state !== this.history.state) this.history.pushState(state);
    this.#interruptedState = undefined;
    for (const view of this.views) {
      view.showNotice("");
      view.setStatus(view.isLive ? "live" : "static");
    }
    this.refreshViews();
  }
}
