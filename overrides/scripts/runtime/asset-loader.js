// Loads the runtime's decompressed assets from memory, the persistent cache or the site, in that
// order. An asset key is a file's name before hashing, such as "core.bin". Uses no DOM.
import { sleep } from "../shared/timers.js";
import { createCachedAsset, hasValidChecksum } from "./asset-db.js";
import { toRuntimeError } from "./errors.js";

/** @typedef {Blob | ArrayBuffer} AssetBytes */
/** @typedef {import("../shared/protocol.js").AssetFile} AssetFile */
/** @typedef {import("./asset-db.js").CachedAsset} CachedAsset */
/**
 * Persistent storage. No method rejects. A key holds one version, so a redeploy replaces it.
 * @typedef {object} AssetCache
 * @property {(assetKey: string, version: string) => Promise<CachedAsset | undefined>} read
 * @property {(assetKey: string, asset: CachedAsset) => Promise<void>} write
 * @property {(assetKey: string) => Promise<void>} delete
 */
/**
 * @typedef {object} Downloader
 * @property {(assetKey: string, file: AssetFile, bypassHttpCache: boolean) => Promise<ArrayBuffer>}
 *   download resolves to the decompressed content
 */

const SNAPSHOT_KEY_PREFIX = "snapshot of ";

/** @param {string} name a file name or an asset key */
export const isCompressed = (name) => name.includes(".bin");

/** @param {string} engine */
export const getSnapshotKey = (engine) => SNAPSHOT_KEY_PREFIX + engine;

export class AssetLoader {
  #cache;
  #downloader;
  #files;
  #deviceId;
  /** @type {Map<string, Promise<AssetBytes>>} Assets that are loaded or loading. */
  #assets = new Map();
  /** @type {Map<string, {version: string, bytes: ArrayBuffer}>} Not yet written to the cache. */
  #unpersisted = new Map();
  /** @type {Map<string, CachedAsset>} Cached assets in use whose checksum is not yet verified. */
  #unverified = new Map();
  /** @type {Set<string>} Keys whose next load bypasses the asset cache and the HTTP cache. */
  #invalidatedKeys = new Set();
  /** @type {Promise<boolean> | undefined} */
  #verification;

  /**
   * @param {object} options
   * @param {AssetCache} options.cache
   * @param {Downloader} options.downloader
   * @param {Record<string, AssetFile>} options.files the bundled files by asset key
   * @param {string} options.deviceId differs between devices that cannot share a snapshot
   */
  constructor({ cache, downloader, files, deviceId }) {
    this.#cache = cache;
    this.#downloader = downloader;
    this.#files = files;
    this.#deviceId = deviceId;
  }

  /** Whether any asset has been requested. */
  get isUsed() {
    return this.#assets.size > 0 || this.#invalidatedKeys.size > 0;
  }

  /**
   * Load an asset once. Rejects with a PythonRuntimeError, after which the next call tries again.
   * @param {string} assetKey
   * @param {AssetFile} file required for a book's packages, which are not bundled files
   * @returns {Promise<AssetBytes>}
   */
  load(assetKey, file = this.#files[assetKey]) {
    let asset = this.#assets.get(assetKey);
    if (!asset) {
      asset = this.#readCache(assetKey, file.name).then(
        async (bytes) => bytes ?? this.#download(assetKey, file),
      );
      this.#assets.set(assetKey, asset);
      asset.catch(() => this.#assets.get(assetKey) === asset && this.#assets.delete(assetKey));
    }
    return asset;
  }

  /**
   * @param {string} assetKey
   * @param {string} version
   */
  async #readCache(assetKey, version) {
    if (this.#invalidatedKeys.has(assetKey)) return undefined;
    const asset = await this.#cache.read(assetKey, version);
    if (asset) this.#unverified.set(assetKey, asset);
    return asset?.bytes;
  }

  /**
   * Download an asset. Corrupt content that may come from the HTTP cache is requested once more.
   * @param {string} assetKey
   * @param {AssetFile} file
   * @returns {Promise<ArrayBuffer>}
   */
  async #download(assetKey, file) {
    const bypassHttpCache = this.#invalidatedKeys.has(assetKey);
    try {
      const bytes = await this.#downloader.download(assetKey, file, bypassHttpCache);
      this.#invalidatedKeys.delete(assetKey);
      this.#unpersisted.set(assetKey, { version: file.name, bytes });
      return bytes;
    } catch (cause) {
      this.#invalidatedKeys.add(assetKey);
      const error = toRuntimeError(cause);
      if (error.reason === "damaged" && !bypassHttpCache) return this.#download(assetKey, file);
      throw error;
    }
  }

  /**
   * Return a string that changes with anything that a snapshot of `engine` depends on.
   * @param {string} engine
   */
  getSnapshotVersion(engine) {
    const assetKeys = [engine, "core.bin", "python-worker.js"];
    return assetKeys.map((assetKey) => this.#files[assetKey].name).join() + this.#deviceId;
  }

  /**
   * Load the memory of an interpreter that has started on this device. It is never downloaded.
   * @param {string} engine
   * @returns {Promise<AssetBytes | undefined>}
   */
  async loadSnapshot(engine) {
    const assetKey = getSnapshotKey(engine);
    if (this.#assets.has(assetKey)) return this.#assets.get(assetKey);
    const bytes = await this.#readCache(assetKey, this.getSnapshotVersion(engine));
    if (bytes) this.#assets.set(assetKey, Promise.resolve(bytes));
    return bytes;
  }

  /**
   * Use `bytes` as the snapshot from now on. `persistNewAssets` writes it to the cache.
   * @param {string} engine
   * @param {ArrayBuffer} bytes
   */
  setSnapshot(engine, bytes) {
    const assetKey = getSnapshotKey(engine);
    this.#assets.set(assetKey, Promise.resolve(bytes));
    this.#unpersisted.set(assetKey, { version: this.getSnapshotVersion(engine), bytes });
  }

  /**
   * Write the new downloads and snapshots to the cache. Call this after the first response: it
   * shows that they work, and copying them would delay it.
   */
  async persistNewAssets() {
    if (!this.#unpersisted.size) return;
    const writes = [];
    for (const [assetKey, { version, bytes }] of this.#unpersisted) {
      this.#unpersisted.delete(assetKey);
      const asset = createCachedAsset(version, bytes);
      this.#assets.set(assetKey, Promise.resolve(asset.bytes)); // a blob uses no tab memory
      this.#unverified.set(assetKey, asset);
      writes.push(this.#cache.write(assetKey, asset));
      await sleep(); // yields to input events
    }
    await Promise.all(writes);
    performance.mark("python-stored");
  }

  /**
   * Verify the checksums of the cached assets in use, and evict those that are corrupt. This is
   * slow, so it runs only after a failure. Concurrent calls share one verification.
   * @returns {Promise<boolean>} whether any asset was evicted; the next `load` downloads it
   */
  evictCorruptAssets() {
    this.#verification ??= this.#verifyAndEvict().finally(() => (this.#verification = undefined));
    return this.#verification;
  }

  async #verifyAndEvict() {
    const corruptKeys = [];
    for (const [assetKey, asset] of this.#unverified) {
      this.#unverified.delete(assetKey);
      if (!(await hasValidChecksum(asset))) corruptKeys.push(assetKey);
    }
    if (!corruptKeys.length) return false;
    // A snapshot may have been created from a corrupt asset.
    const snapshotKeys = [...this.#assets.keys()].filter((assetKey) =>
      assetKey.startsWith(SNAPSHOT_KEY_PREFIX),
    );
    for (const assetKey of [...corruptKeys, ...snapshotKeys]) this.#evict(assetKey);
    return true;
  }

  /** Evict every asset in use, except new downloads whose xz checksum has just been verified. */
  evictUntrustedAssets() {
    for (const assetKey of this.#assets.keys()) {
      if (!isCompressed(assetKey) || !this.#unpersisted.has(assetKey)) this.#evict(assetKey);
    }
  }

  /** @param {string} assetKey */
  #evict(assetKey) {
    for (const map of [this.#assets, this.#unpersisted, this.#unverified]) map.delete(assetKey);
    this.#invalidatedKeys.add(assetKey);
    this.#cache.delete(assetKey);
  }
}
