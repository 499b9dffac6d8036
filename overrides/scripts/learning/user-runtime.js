// The interpreter for the reader's own code, separate from the book's. It starts on first use.
import { formatRuntimeError } from "../runtime/error-messages.js";
import { t } from "../shared/i18n.js";

/**
 * The fields of an EditedRenderResponse include those of a RunResponse.
 * @typedef {import("../shared/protocol.js").EditedRenderResponse
 *   | import("../shared/protocol.js").FailureResponse} UserCodeResponse
 */

/**
 * @typedef {object} RunOutcome
 * @property {import("../shared/protocol.js").ErrorInfo | null} [errorInfo] the code's exception
 * @property {boolean} [wasAborted] the run did not finish; the output shows the reason
 * @property {boolean} [wasStopped]
 * @property {string} [html]
 * @property {string} [rejection] the reason why a control rejected its value
 */

/** @param {import("../runtime/errors.js").PythonRuntimeError} runtimeError */
function describeInterruption(runtimeError) {
  if (runtimeError.reason === "stopped") {
    return t("Stopped. Python has forgotten its variables, but your code is kept.");
  }
  if (runtimeError.reason !== "crashed") return formatRuntimeError(runtimeError);
  return /call stack|recursion/i.test(runtimeError.detail)
    ? t("The recursion went too deep, and Python had to restart. Your code is kept.")
    : t("This code ended Python itself, which had to restart. Your code is kept.");
}

export class UserRuntime {
  /** The number of runs that are in progress or queued. */
  pendingRunCount = 0;
  /** Whether a run would start immediately. */
  isReady = false;

  /** @param {import("../figures/page-context.js").PageContext} context */
  constructor(context) {
    this.payload = context.payload;
    this.python = context.createPythonClient();
    /** @type {import("../shared/protocol.js").Payload["dependencies"]} */
    this.dependencies = { ...context.payload.dependencies, stdlib: true };
    context.pageSignal.addEventListener("abort", () => this.python.close());
  }

  /** @type {(request: object, options?: import("../runtime/python-client.js").CallOptions) => Promise<any>} */
  #sendRequest(request, options) {
    const fullRequest = { op: "user_code", language: this.payload.language, ...request };
    const response = this.python.call(
      /** @type {import("../shared/protocol.js").UserCodeRequest} */ (fullRequest),
      this.dependencies,
      options,
    );
    response.then(
      () => (this.isReady = true),
      () => (this.isReady = false),
    );
    return response;
  }

  /** Start Python while the reader is still typing. An error is reported by the next run. */
  warmUpPython() {
    if (!this.pendingRunCount && !this.isReady) this.#sendRequest({ run: "preload" });
  }

  /** Abort all runs, and discard the interpreter's state. */
  restartPython() {
    this.isReady = false;
    this.python.stop();
  }

  /**
   * @param {object} request for pysim.kit.worker.user_code
   * @param {import("./output-view.js").OutputView} output
   * @param {() => void} onStart
   * @returns {Promise<RunOutcome>}
   */
  async runCode(request, output, onStart = () => {}) {
    this.python.retry();
    let hasStarted = false;
    const handleLine = (/** @type {string} */ line) => {
      const [kind, content] = JSON.parse(line);
      if (kind !== "started") return output.appendOutput(kind, content);
      hasStarted = true;
      output.clearOutput();
      onStart();
    };
    this.pendingRunCount++;
    try {
      /** @type {UserCodeResponse} */
      const response = await this.#sendRequest(request, { onLine: handleLine });
      if (response.status === "rejected") return { rejection: response.message };
      if (response.status === "error") {
        // The kit itself failed, so the interpreter's state is unreliable.
        output.appendOutput("error", response.error);
        this.restartPython();
        return { wasAborted: true };
      }
      // WebAssembly never releases memory that it has allocated.
      if (response.exception?.kind === "MemoryError") this.restartPython();
      return { errorInfo: response.exception, html: response.html };
    } catch (error) {
      const runtimeError = /** @type {import("../runtime/errors.js").PythonRuntimeError} */ (error);
      const wasStopped = runtimeError.reason === "stopped";
      if (!wasStopped) console.warn("Python:", runtimeError.message);
      if (!hasStarted) output.clearOutput();
      output.appendOutput(
        "note",
        hasStarted || wasStopped
          ? describeInterruption(runtimeError)
          : formatRuntimeError(runtimeError),
      );
      return { wasAborted: true, wasStopped };
    } finally {
      this.pendingRunCount--;
      await output.finishOutput();
    }
  }
}
