// Creates the browser's workers. On a return visit, a same-origin Python worker reads its assets
// from the cache by itself, while the main thread is busy with layout: a "cached boot".
import { BOOK_ID, IS_FILE_URL } from "../shared/site-config.js";
import { getDatabaseKey, isAssetCacheEmpty } from "./asset-cache.js";
import { getSnapshotKey } from "./asset-loader.js";
import {
  createWorkerFromBootConfig,
  getBootConfigKey,
  serializeBootConfig,
} from "./boot-config.js";

/** @typedef {import("./worker-lifecycle.js").BootOptions} BootOptions */

/**
 * Return a statement to put before a worker's script. Pyodide avoids a feature that crashes iOS,
 * and distinguishes an iPad from a Mac by `navigator.maxTouchPoints`, which workers lack.
 */
const getTouchPolyfill = () => `navigator.maxTouchPoints??=${navigator.maxTouchPoints};`;

/** Identify what Python detects at start-up, and so what a snapshot holds: iOS, the time zone. */
export const getDeviceId = () =>
  encodeURI(navigator.userAgent + getTouchPolyfill() + new Date().getTimezoneOffset());

export class WorkerLauncher {
  #assets;
  // Captured while <head> is parsed: Material's offline shim later replaces Worker with an iframe.
  #NativeWorker = globalThis.Worker;

  /** @param {import("./asset-loader.js").AssetLoader} assets */
  constructor(assets) {
    this.#assets = assets;
  }

  /** @param {string} assetKey of the worker's script */
  async launch(assetKey) {
    const source =
      FILES[assetKey].text ?? (await new Response(await this.#assets.load(assetKey)).text());
    // On file://, Chromium starts a module worker only from a data: URL.
    const encodedSource = encodeURIComponent(getTouchPolyfill() + source);
    const url = `data:text/javascript;charset=utf-8,${encodedSource}`;
    return new this.#NativeWorker(url, { type: "module" });
  }

  /**
   * Begin a cached boot, or adopt the one that entries/bootstrap/prestart-worker.js has begun.
   * @param {BootOptions} options
   * @returns {Worker | undefined} undefined on file://, with an empty cache, or if the page has
   *   already requested an asset
   */
  launchFromCache(options) {
    const prestarted = globalThis.coursebookPrestartedWorker;
    globalThis.coursebookPrestartedWorker = undefined;
    const canUseCache = !IS_FILE_URL && !isAssetCacheEmpty() && !this.#assets.isUsed;
    const bootConfig = canUseCache && this.#buildBootConfig(options);
    if (prestarted?.bootConfig !== bootConfig) prestarted?.worker.terminate();
    if (!bootConfig) return undefined;
    return prestarted?.bootConfig === bootConfig
      ? prestarted.worker
      : createWorkerFromBootConfig(bootConfig, this.#NativeWorker);
  }

  /**
   * Store the boot config that entries/bootstrap/prestart-worker.js uses on the next visit.
   * @param {BootOptions} options
   */
  saveBootConfig(options) {
    if (IS_FILE_URL) return;
    try {
      const key = getBootConfigKey(BOOK_ID, options.engine, options.needsFullStdlib);
      localStorage.setItem(key, this.#buildBootConfig(options));
    } catch {} // the next start is then only slightly later
  }

  /** @param {BootOptions} options */
  #buildBootConfig({ engine, deferredCodeKeys }) {
    /** @type {(assetKey: string, version?: string) => import("./asset-db.js").AssetId} */
    const createAssetId = (assetKey, version = FILES[assetKey].name) => ({
      key: getDatabaseKey(assetKey),
      version,
    });
    return serializeBootConfig(getTouchPolyfill() + FILES["python-worker.js"].text, [
      createAssetId(engine),
      createAssetId("core.bin"),
      createAssetId(getSnapshotKey(engine), this.#assets.getSnapshotVersion(engine)),
      ...deferredCodeKeys.map((assetKey) => createAssetId(assetKey)),
    ]);
  }
}
