// The page's end of the message channel to one Python worker. Uses no DOM.
import { PythonRuntimeError } from "./errors.js";

/** @import {CommandArgument, CommandName, CommandResult, WorkerMessage} from "./worker-messages.js" */
/**
 * @typedef {object} CallOptions
 * @property {number} [timeoutMs] terminates the worker if there is no result after this long
 * @property {(line: string) => void} [onLine] receives what Python streams while it is running
 */
/**
 * @typedef {object} PendingCommand
 * @property {(result: any) => void} resolve
 * @property {(error: PythonRuntimeError) => void} reject
 * @property {CallOptions["onLine"]} onLine
 */

/**
 * Return a copy of an asset that can be transferred to a worker. A blob cannot be sent as it is:
 * in WebKit, a worker from a data: URL cannot read the page's blobs.
 * @param {import("./asset-loader.js").AssetBytes} bytes
 */
export async function copyToBuffer(bytes) {
  if (!(bytes instanceof Blob)) return bytes.slice(0);
  return bytes.arrayBuffer().catch((error) => {
    throw new PythonRuntimeError("crashed", String(error));
  });
}

export class WorkerConnection {
  /** @type {Set<string>} The asset keys of the archives that were added to the worker's library. */
  addedArchiveKeys = new Set();
  /** The key of the page's dependencies whose source files are installed. */
  installedKey = "";
  /** Whether the engine has the code that only the rest of the standard library calls. */
  hasDeferredCode = false;
  /** Called when the worker is first terminated, before the pending commands reject. */
  onTerminate = () => {};
  #worker;
  /** @type {PythonRuntimeError | undefined} */
  #terminationError;
  /** @type {PendingCommand[]} Oldest first, which is the order of the results. */
  #pendingCommands = [];

  /** @param {Worker} worker */
  constructor(worker) {
    this.#worker = worker;
    worker.onerror = (event) => this.terminate(new PythonRuntimeError("crashed", event.message));
    worker.onmessage = ({ data }) => this.#handleMessage(data);
  }

  /** @param {WorkerMessage} message */
  #handleMessage(message) {
    switch (message.type) {
      case "line":
        return this.#pendingCommands[0]?.onLine?.(message.line);
      case "result":
        return this.#pendingCommands.shift()?.resolve(message.result);
      case "crash":
        return this.terminate(new PythonRuntimeError(message.reason, message.detail));
    }
  }

  /**
   * Run a command in the worker. Rejects with a PythonRuntimeError if the worker is terminated.
   * @template {CommandName} Name
   * @param {Name} command
   * @param {CommandArgument<Name>} argument
   * @param {CallOptions} options
   * @returns {Promise<CommandResult<Name>>}
   */
  send(command, argument, { timeoutMs, onLine } = {}) {
    if (this.#terminationError) return Promise.reject(this.#terminationError);
    const timer =
      timeoutMs && setTimeout(() => this.terminate(new PythonRuntimeError("timeout")), timeoutMs);
    return new Promise((resolve, reject) => {
      this.#pendingCommands.push({ resolve, reject, onLine });
      const transfer = Array.isArray(argument) ? argument.flatMap((buffer) => buffer ?? []) : [];
      this.#worker.postMessage({ command, argument }, transfer);
    }).finally(() => clearTimeout(timer));
  }

  /** @param {PythonRuntimeError} error rejects the pending commands and all later ones */
  terminate(error = new PythonRuntimeError("stopped")) {
    if (!this.#terminationError) this.onTerminate();
    this.#terminationError = error;
    this.#worker.terminate();
    for (const { reject } of this.#pendingCommands.splice(0)) reject(error);
  }
}
