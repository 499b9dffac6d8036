// The state machine that starts and restarts one client's Python worker. Uses no DOM.
import { PythonRuntimeError, toRuntimeError } from "./errors.js";
import { chooseRecovery, isPossibleCorruption } from "./retry-policy.js";
import { copyToBuffer, WorkerConnection } from "./worker-connection.js";

/**
 * - "idle": there is no worker.
 * - "starting": the page is loading the assets and sending them to a new worker.
 * - "unconfirmed": a worker is reading its assets from the cache by itself (a cached boot). It
 *   already accepts requests, so that the first one is waiting when the interpreter is up.
 * - "ready": the interpreter has started.
 * - "aborted": like "idle", but the last worker was terminated while it was "unconfirmed".
 * - "failed": the start failed. Every request fails with the same error until `resetFailure`.
 * @typedef {"idle" | "starting" | "unconfirmed" | "ready" | "aborted" | "failed"} WorkerState
 */
/**
 * @typedef {object} BootOptions
 * @property {string} engine
 * @property {boolean} needsFullStdlib
 * @property {string[]} deferredCodeKeys the deferred code to start with, if any
 */
/**
 * @typedef {object} Launcher
 * @property {(assetKey: string) => Promise<Worker>} launch
 * @property {(options: BootOptions) => Worker | undefined} launchFromCache
 * @property {(options: BootOptions) => void} saveBootConfig
 */
/**
 * @typedef {object} RuntimeServices
 * @property {import("./asset-loader.js").AssetLoader} assets
 * @property {Launcher} launcher
 * @property {Set<(fraction: number) => void>} progressListeners receive the download progress
 */

/** @type {Record<WorkerState, WorkerState[]>} The states that can follow each state. */
const TRANSITIONS = {
  idle: ["starting"],
  starting: ["unconfirmed", "ready", "failed"],
  unconfirmed: ["ready", "aborted"],
  ready: ["idle"],
  aborted: ["starting"],
  failed: ["idle"],
};

export class WorkerLifecycle {
  #engine;
  #assets;
  #launcher;
  #startTimeoutMs;
  /** @type {WorkerState} */
  #state = "idle";
  /** @type {Promise<WorkerConnection> | undefined} Unset in "idle" and "aborted". */
  #startResult;
  /** @type {WorkerConnection | undefined} Set in "unconfirmed" and "ready". */
  #connection;
  /** @type {PythonRuntimeError | undefined} Set in "failed". */
  #startError;

  /**
   * @param {string} engine "engine.bin", or "engine-stock.bin" for compiled packages
   * @param {RuntimeServices} services
   * @param {number} startTimeoutMs the limit for the interpreter's start, excluding downloads
   */
  constructor(engine, { assets, launcher }, startTimeoutMs) {
    this.#engine = engine;
    this.#assets = assets;
    this.#launcher = launcher;
    this.#startTimeoutMs = startTimeoutMs;
    /** The asset keys of the code that bundler/deferred_code.py removed from this engine. */
    this.deferredCodeKeys = engine === "engine.bin" ? ["cold.bin"] : [];
  }

  get state() {
    return this.#state;
  }

  get connection() {
    return this.#connection;
  }

  /** @param {WorkerState} state */
  #enterState(state) {
    if (!TRANSITIONS[this.#state].includes(state)) {
      throw new Error(`invalid worker state transition from "${this.#state}" to "${state}"`);
    }
    this.#state = state;
    if (state === "idle" || state === "aborted") {
      this.#startResult = this.#connection = this.#startError = undefined;
    }
  }

  /**
   * Start a worker, unless one is running or starting. Rejects with a PythonRuntimeError.
   * @param {boolean} needsFullStdlib whether a new worker must include the deferred code
   * @returns {Promise<WorkerConnection>} resolves in "unconfirmed" or "ready"
   */
  start(needsFullStdlib = false) {
    if (!this.#startResult) {
      this.#enterState("starting");
      this.#startResult = this.runWithRetries(() => this.#bootWorker(needsFullStdlib));
      this.#startResult.catch((error) => {
        this.#startError = error;
        this.#enterState("failed");
      });
    }
    return this.#startResult;
  }

  /** Leave "failed", evicting the assets that could have caused it. No effect in other states. */
  resetFailure() {
    if (!this.#startError) return;
    if (isPossibleCorruption(this.#startError.reason)) this.#assets.evictUntrustedAssets();
    this.#enterState("idle");
  }

  /** Terminate the current worker, including one that is starting, once it has started. */
  dispose() {
    this.#startResult?.then((connection) => connection.terminate()).catch(() => {});
  }

  /**
   * Run `attempt`, and repeat it in a new worker for as long as retry-policy.js says so.
   * @template Result
   * @param {() => Promise<Result>} attempt
   * @param {(result: Result) => boolean} isErrorResponse whether `result` counts as a failure
   * @returns {Promise<Result>} the outcome of the last attempt
   */
  async runWithRetries(attempt, isErrorResponse = () => false) {
    for (let attemptCount = 1; ; attemptCount++) {
      const outcome = attempt();
      /** @type {import("./retry-policy.js").FailureReason | undefined} */
      const reason = await outcome.then(
        (result) => (isErrorResponse(result) ? "error-response" : undefined),
        (error) => error.reason,
      );
      if (!reason) return outcome;
      const recovery = chooseRecovery({ reason, state: this.#state, attemptCount });
      if (recovery === "report") return outcome;
      if (recovery === "verify-cache" && !(await this.#assets.evictCorruptAssets())) return outcome;
      this.#connection?.terminate(new PythonRuntimeError("crashed"));
    }
  }

  /** @param {boolean} needsFullStdlib */
  async #bootWorker(needsFullStdlib) {
    if (typeof WebAssembly !== "object") throw new PythonRuntimeError("unsupported");
    const deferredCodeKeys = needsFullStdlib ? this.deferredCodeKeys : [];
    const options = { engine: this.#engine, needsFullStdlib, deferredCodeKeys };
    const connection = this.#bootFromCache(options);
    this.#launcher.saveBootConfig(options);
    return connection ?? this.#bootFromPage(options);
  }

  /**
   * Begin a cached boot without waiting for it.
   * @param {BootOptions} options
   * @returns {WorkerConnection | undefined} undefined if a cached boot is not possible
   */
  #bootFromCache(options) {
    const worker = this.#launcher.launchFromCache(options);
    if (!worker) return undefined;
    // The page loads the same assets, to download any missing one at once and to know which ones
    // to verify after a failure.
    Promise.all(this.#loadStartAssets(options)).catch(() => {});
    const connection = new WorkerConnection(worker);
    this.#adoptConnection(connection, options, "unconfirmed");
    connection.send("confirmCachedBoot", undefined, { timeoutMs: this.#startTimeoutMs }).then(
      () => this.#connection === connection && this.#enterState("ready"),
      () => {}, // the state is "aborted", and the next request starts a worker from the page
    );
    return connection;
  }

  /**
   * Load the assets on the main thread, transfer them to a new worker, and wait for its start.
   * @param {BootOptions} options
   */
  async #bootFromPage(options) {
    const pendingConnection = this.#launcher
      .launch("python-worker.js")
      .then((worker) => new WorkerConnection(worker));
    try {
      const pendingBuffers = this.#loadStartAssets(options).map((asset) =>
        asset.then((bytes) => bytes && copyToBuffer(bytes)),
      );
      const [connection, ...buffers] = await Promise.all([pendingConnection, ...pendingBuffers]);
      const snapshot = await connection.send(
        "start",
        /** @type {import("./worker-messages.js").StartBuffers} */ (buffers),
        { timeoutMs: this.#startTimeoutMs },
      );
      if (snapshot) this.#assets.setSnapshot(this.#engine, snapshot);
      this.#adoptConnection(connection, options, "ready");
      return connection;
    } catch (error) {
      pendingConnection.then((connection) => connection.terminate()).catch(() => {});
      throw toRuntimeError(error);
    }
  }

  /**
   * Begin to load the assets of the "start" command, in the order of its buffers.
   * @param {BootOptions} options
   */
  #loadStartAssets({ engine, deferredCodeKeys }) {
    return [
      this.#assets.load(engine),
      this.#assets.load("core.bin"),
      this.#assets.loadSnapshot(engine),
      ...deferredCodeKeys.map((assetKey) => this.#assets.load(assetKey)),
    ];
  }

  /**
   * @param {WorkerConnection} connection
   * @param {BootOptions} options
   * @param {"unconfirmed" | "ready"} state
   */
  #adoptConnection(connection, { deferredCodeKeys }, state) {
    connection.hasDeferredCode = deferredCodeKeys.length === this.deferredCodeKeys.length;
    connection.onTerminate = () => this.#enterState(this.#state === "ready" ? "idle" : "aborted");
    this.#connection = connection;
    this.#enterState(state);
  }
}
