// Sends requests to a Python worker, one at a time. The worker starts when it is first needed, and
// again after it has crashed or been stopped. Uses no DOM.
import { PythonRuntimeError } from "./errors.js";
import { copyToBuffer } from "./worker-connection.js";
import { WorkerLifecycle } from "./worker-lifecycle.js";

/** @import {AssetFile, RuntimeDependencies, WorkerRequest, WorkerResponse} from "../shared/protocol.js" */
/** @typedef {import("./worker-connection.js").CallOptions} CallOptions */
/** @typedef {import("./worker-connection.js").WorkerConnection} WorkerConnection */

const START_TIMEOUT_MS = 60_000;
const PERSIST_DELAY_MS = 50;
/** The asset key of the standard library's modules outside the core. */
const STDLIB_KEY = "rest.bin";

/**
 * Whether the worker crashed because it called deferred code. That code is replaced by the
 * WebAssembly instruction `unreachable`, which every browser names in its error message.
 * @param {PythonRuntimeError} error
 * @param {WorkerConnection} connection
 */
const isDeferredCodeTrap = (error, connection) =>
  !connection.hasDeferredCode && /unreachable/i.test(error.detail);

export class PythonClient {
  #assets;
  #lifecycle;
  /** @type {Promise<unknown>} Settles when the last queued request has. */
  #queue = Promise.resolve();
  /** @type {(error: PythonRuntimeError) => void} Rejects a request that is waiting for the start. */
  #cancelWaitingRequest = () => {};
  #stopCount = 0;

  /**
   * @param {string} engine "engine.bin", or "engine-stock.bin" for compiled packages
   * @param {import("./worker-lifecycle.js").RuntimeServices} services
   */
  constructor(engine, services) {
    this.#assets = services.assets;
    this.#lifecycle = new WorkerLifecycle(engine, services, START_TIMEOUT_MS);
  }

  /**
   * Start the worker ahead of a request. After a failure, this rejects until `retry` is called.
   * @param {boolean} needsFullStdlib whether requests will import modules outside the core
   */
  start(needsFullStdlib = false) {
    return this.#lifecycle.start(needsFullStdlib);
  }

  /** Allow a new start after a failed one, without any asset that could have caused the failure. */
  retry() {
    this.#lifecycle.resetFailure();
  }

  /** Reject every running or queued request with "stopped". The next request gets a new worker. */
  stop() {
    this.#stopCount++;
    this.#cancelWaitingRequest(new PythonRuntimeError("stopped"));
    this.#lifecycle.connection?.terminate();
  }

  /** Stop permanently. Unlike `stop`, this also terminates a worker that is still starting. */
  close() {
    this.stop();
    this.#lifecycle.dispose();
  }

  /**
   * Queue a request for pysim.kit.worker.dispatch. Rejects with a PythonRuntimeError.
   * @param {WorkerRequest} request
   * @param {RuntimeDependencies} dependencies
   * @param {CallOptions} options
   * @returns {Promise<any>} the WorkerResponse for this kind of request
   */
  call(request, dependencies, options = {}) {
    const stopCount = this.#stopCount;
    const response = this.#queue.then(() => {
      if (stopCount !== this.#stopCount) throw new PythonRuntimeError("stopped");
      return this.#lifecycle.runWithRetries(
        () => this.#sendRequest(request, dependencies, options),
        ({ status }) => status === "error",
      );
    });
    this.#queue = response.catch(() => {});
    return response;
  }

  /**
   * Send `request`, and then copy the interpreter's memory.
   * @param {WorkerRequest} request
   * @param {RuntimeDependencies} dependencies
   * @returns {Promise<ArrayBuffer | undefined>} undefined if the request failed or required more
   *   than the core, or if the memory could not be restored
   */
  async createSnapshotAfter(request, dependencies) {
    const { status } = await this.call(request, dependencies, { timeoutMs: START_TIMEOUT_MS });
    const { connection } = this.#lifecycle;
    if (status !== "ok" || connection?.addedArchiveKeys.size) return undefined;
    return connection?.send("createSnapshot", undefined);
  }

  /**
   * Return a started worker that has every archive in `dependencies`.
   * @param {RuntimeDependencies} dependencies
   * @returns {Promise<WorkerConnection>}
   */
  async #prepareWorker(dependencies) {
    /** @type {[assetKey: string, file?: AssetFile][]} */
    const archiveFiles = Object.entries(dependencies.packages);
    if (dependencies.stdlib) archiveFiles.unshift([STDLIB_KEY]);
    const deferredCodeKeys = dependencies.stdlib ? this.#lifecycle.deferredCodeKeys : [];
    /** @type {[WorkerConnection, ...import("./asset-loader.js").AssetBytes[]]} */
    const [connection, ...archives] = await new Promise((resolve, reject) => {
      this.#cancelWaitingRequest = reject;
      Promise.all([
        this.start(dependencies.stdlib),
        ...archiveFiles.map(([assetKey, file]) => this.#assets.load(assetKey, file)),
        // A running worker is not terminated until the assets of its replacement have loaded.
        ...deferredCodeKeys.map((assetKey) => this.#assets.load(assetKey)),
      ]).then(resolve, reject);
    });
    if (dependencies.stdlib && !connection.hasDeferredCode) {
      connection.terminate();
      return this.#prepareWorker(dependencies);
    }
    for (const [index, [assetKey]] of archiveFiles.entries()) {
      if (connection.addedArchiveKeys.has(assetKey)) continue;
      const archive = await copyToBuffer(archives[index]);
      await connection.send("addFiles", [archive], { timeoutMs: START_TIMEOUT_MS });
      connection.addedArchiveKeys.add(assetKey);
    }
    return connection;
  }

  /**
   * Send one request. The standard library has lazy imports that the build cannot detect, so a
   * request that turns out to require more than the core is sent again with the full library.
   * @param {WorkerRequest} request
   * @param {RuntimeDependencies} dependencies
   * @param {CallOptions} options
   * @returns {Promise<WorkerResponse>}
   */
  async #sendRequest(request, dependencies, options) {
    const resendWithFullStdlib = () =>
      this.#sendRequest(request, { ...dependencies, stdlib: true }, options);
    const connection = await this.#prepareWorker(dependencies);
    // One message has both requests: while a page loads, each reply waits long for the main thread.
    const isInstalled = connection.installedKey === dependencies.key;
    const install = isInstalled ? undefined : JSON.stringify(dependencies.install);
    let result;
    try {
      result = await connection.send(
        "call",
        { install, request: JSON.stringify(request) },
        options,
      );
    } catch (error) {
      if (!isDeferredCodeTrap(/** @type {PythonRuntimeError} */ (error), connection)) throw error;
      return resendWithFullStdlib();
    }
    /** @type {WorkerResponse} */
    const response = JSON.parse(result.response);
    if (!result.isInstalled) return response;
    connection.installedKey = dependencies.key;
    const needsFullStdlib = response.status === "error" && response.needs_stdlib;
    if (needsFullStdlib && !connection.addedArchiveKeys.has(STDLIB_KEY)) {
      return resendWithFullStdlib();
    }
    setTimeout(() => this.#assets.persistNewAssets(), PERSIST_DELAY_MS);
    return response;
  }
}
