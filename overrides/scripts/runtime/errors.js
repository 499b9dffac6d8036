import { DownloadError } from "../shared/fetch.js";

/**
 * The reason of a failed download, or one of these:
 * - "unsupported": the browser has no WebAssembly.
 * - "outdated": the browser cannot compile the engine.
 * - "crashed": the worker crashed.
 * - "timeout": the worker did not respond in time.
 * - "stopped": the page cancelled the request.
 * @typedef {import("../shared/fetch.js").DownloadErrorReason
 *   | "unsupported" | "outdated" | "crashed" | "timeout" | "stopped"} ErrorReason
 */

/** Python did not start, or did not respond to a request. */
export class PythonRuntimeError extends Error {
  /**
   * @param {ErrorReason} reason
   * @param {string} detail the file name for a failed download, or the worker's error message
   */
  constructor(reason, detail = "") {
    super(`${reason} ${detail}`);
    this.reason = reason;
    this.detail = detail;
  }
}

/**
 * Convert any thrown value. A DownloadError keeps its reason; an unknown error counts as a crash.
 * @param {unknown} error
 */
export function toRuntimeError(error) {
  if (error instanceof PythonRuntimeError) return error;
  if (error instanceof DownloadError) return new PythonRuntimeError(error.reason, error.fileName);
  return new PythonRuntimeError("crashed", String(error));
}
