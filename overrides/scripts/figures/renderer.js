// The Renderer interface, and its implementation for the book's own code.
import { findPrerenderedHtml } from "./prerendered.js";

/** @typedef {import("./state.js").State} State */
/**
 * @typedef {import("../shared/protocol.js").RenderResponse
 *   | import("../shared/protocol.js").FailureResponse} RenderResult
 */
/**
 * Keeps one figure up to date with its group's state. The implementations are BookRenderer and
 * EditedModelRenderer, in learning/.
 * @typedef {object} Renderer
 * @property {boolean} isEdited whether it runs the reader's edited files
 * @property {(state: State) => void} updateView called after each change of the group's state
 */

const RENDER_TIMEOUT_MS = 15_000;
/** Limits for prefetching and warm-up. Input queues behind these renders, so they must be fast. */
export const SPECULATIVE_RENDER = { maxDurationMs: 200, timeoutMs: 3000 };

/**
 * Renders a figure in the book's Python. FigureGroup schedules the calls to `renderState`, because
 * the figures of a group share one queue.
 * @implements {Renderer}
 */
export class BookRenderer {
  isEdited = false;
  #view;
  #context;
  /** @type {{key: string, response: Promise<RenderResult | undefined>} | undefined} */
  #prefetched;
  #wasLastRenderFast = false;

  /**
   * @param {import("./view.js").FigureView} view
   * @param {import("./page-context.js").PageContext} context
   */
  constructor(view, context) {
    this.#view = view;
    this.#context = context;
  }

  /**
   * Show prerendered HTML if Python has not rendered the figure yet, or else mark the figure busy.
   * @param {State} state
   */
  updateView(state) {
    const view = this.#view;
    const key = view.getStateKey(state);
    const canUsePrerendered = !view.isLive && key !== view.renderedKey;
    const html =
      canUsePrerendered && findPrerenderedHtml(this.#context.payloadElement, view.element.id, key);
    if (html) view.showHtml(html, key, true);
    view.setBusy(key !== view.renderedKey);
  }

  /**
   * Return the prefetched response for `state`, or request one. Rejects with a PythonRuntimeError.
   * @param {State} state
   */
  async renderState(state) {
    const prefetched = this.#prefetched;
    this.#prefetched = undefined;
    const isPrefetched = prefetched?.key === this.#view.getStateKey(state);
    const response = isPrefetched ? await prefetched.response : undefined;
    return response ?? this.#requestRender(state, RENDER_TIMEOUT_MS);
  }

  /**
   * Start to render `state` before the reader selects it, unless the last render was slow.
   * @param {State} state
   */
  prefetchState(state) {
    if (!this.#wasLastRenderFast || this.#prefetched || this.#context.pageSignal.aborted) return;
    // If the reader does select `state`, the error occurs again and is reported then.
    const response = this.#requestRender(state, SPECULATIVE_RENDER.timeoutMs).catch(
      () => undefined,
    );
    this.#prefetched = { key: this.#view.getStateKey(state), response };
  }

  /** @type {(groupState: State, timeoutMs: number) => Promise<RenderResult>} */
  async #requestRender(groupState, timeoutMs) {
    const { payload, python } = this.#context;
    const { figure } = this.#view.spec;
    const state = this.#view.selectState(groupState);
    /** @type {import("../shared/protocol.js").RenderRequest} */
    const request = { op: "render", figure, language: payload.language, state };
    const startTime = performance.now();
    this.#wasLastRenderFast = false;
    const response = await python.call(request, payload.dependencies, { timeoutMs });
    this.#wasLastRenderFast = performance.now() - startTime < SPECULATIVE_RENDER.maxDurationMs;
    return response;
  }
}
