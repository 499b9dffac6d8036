// Connects the DOM-free AssetLoader to IndexedDB, the network and the browser's workers.
import { assetCache } from "../runtime/asset-cache.js";
import { AssetDownloader } from "../runtime/asset-downloader.js";
import { AssetLoader } from "../runtime/asset-loader.js";
import { getDeviceId, WorkerLauncher } from "../runtime/worker-launcher.js";

/**
 * Create the services that all Python clients of a document share. Call it as the script starts.
 * @returns {import("../runtime/worker-lifecycle.js").RuntimeServices}
 */
export function createRuntimeServices() {
  /** @type {Set<(fraction: number) => void>} */
  const progressListeners = new Set();
  // The script of the unpack worker is itself an asset.
  const launchUnpackWorker = () => launcher.launch("unpack-worker.js");
  const assets = new AssetLoader({
    cache: assetCache,
    downloader: new AssetDownloader(launchUnpackWorker, progressListeners),
    files: FILES,
    deviceId: getDeviceId(),
  });
  /** @type {WorkerLauncher} */
  const launcher = new WorkerLauncher(assets);
  return { assets, launcher, progressListeners };
}
