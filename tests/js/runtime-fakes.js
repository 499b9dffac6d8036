// In-memory replacements for the cache, the network and the workers that runtime/ receives.
import { createCachedAsset } from "../../overrides/scripts/runtime/asset-db.js";
import { AssetLoader } from "../../overrides/scripts/runtime/asset-loader.js";

const ASSET_KEYS = ["engine.bin", "core.bin", "cold.bin", "rest.bin", "python-worker.js"];
const FILES = Object.fromEntries(
  [...ASSET_KEYS, "unpack-worker.js"].map((assetKey) => [
    assetKey,
    { name: assetKey.replace(".", ".0123456789."), size: 1 },
  ]),
);

export const encodeText = (text) => new TextEncoder().encode(text).buffer;
export const decodeText = (bytes) => new Response(bytes).text();
/** Wait until every promise callback that is ready has run. */
export const flushPromises = () => new Promise((resolve) => setImmediate(resolve));

export class FakeCache {
  entries = new Map();

  async read(assetKey, version) {
    const asset = this.entries.get(assetKey);
    return asset?.version === version ? asset : undefined;
  }

  async write(assetKey, asset) {
    this.entries.set(assetKey, asset);
  }

  async delete(assetKey) {
    this.entries.delete(assetKey);
  }

  addAsset(assetKey, version = FILES[assetKey].name) {
    this.entries.set(assetKey, createCachedAsset(version, encodeText(`cached ${assetKey}`)));
  }

  /** Replace the content of an entry, but not its size or its checksum. */
  corruptAsset(assetKey) {
    const asset = this.entries.get(assetKey);
    this.entries.set(assetKey, { ...asset, bytes: new Blob(["x".repeat(asset.size)]) });
  }
}

export class FakeDownloader {
  /** `[assetKey, bypassHttpCache]` for each download, in order. */
  requests = [];
  /** By asset key, the errors that the next downloads reject with. */
  errors = {};

  async download(assetKey, _file, bypassHttpCache) {
    this.requests.push([assetKey, bypassHttpCache]);
    const error = this.errors[assetKey]?.shift();
    if (error) throw error;
    return encodeText(`downloaded ${assetKey}`);
  }
}

export function createAssetLoader({ cache = new FakeCache(), deviceId = "device" } = {}) {
  const downloader = new FakeDownloader();
  const assets = new AssetLoader({ cache, downloader, files: FILES, deviceId });
  return { assets, cache, downloader };
}

/** A worker that responds only when the test calls `respond` or `crash`. */
export class FakeWorker {
  messages = [];
  isTerminated = false;
  #onCommand = () => {};

  postMessage(message) {
    this.messages.push(message);
    this.#onCommand();
  }

  terminate() {
    this.isTerminated = true;
  }

  /** Return the first message with this command, once it has been posted. */
  async waitForCommand(name) {
    const findMessage = () => this.messages.find(({ command }) => command === name);
    while (!findMessage()) await new Promise((resolve) => (this.#onCommand = resolve));
    return findMessage();
  }

  respond(result) {
    this.onmessage({ data: { type: "result", result } });
  }

  crash(reason = "crashed", detail = "") {
    this.onmessage({ data: { type: "crash", reason, detail } });
  }
}

export class FakeLauncher {
  workers = [];
  savedBootOptions = [];
  #onLaunch = () => {};

  /** @param {boolean} canBootFromCache applies to the first worker only, as in the browser */
  constructor(canBootFromCache = false) {
    this.canBootFromCache = canBootFromCache;
  }

  #createWorker() {
    this.workers.push(new FakeWorker());
    this.#onLaunch();
    return this.workers.at(-1);
  }

  async launch() {
    return this.#createWorker();
  }

  launchFromCache() {
    return this.canBootFromCache && !this.workers.length ? this.#createWorker() : undefined;
  }

  saveBootConfig(options) {
    this.savedBootOptions.push(options);
  }

  /** Return the worker at `index`, once it has received `command`. */
  async waitForWorker(index, command = "start") {
    while (!this.workers[index]) await new Promise((resolve) => (this.#onLaunch = resolve));
    await this.workers[index].waitForCommand(command);
    return this.workers[index];
  }
}
