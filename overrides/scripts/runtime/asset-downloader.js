// Downloads assets, decompresses them in a worker as they arrive, and reports the total progress.
import { DownloadError } from "../shared/fetch.js";
import { firstPaint, IS_FILE_URL } from "../shared/site-config.js";
import { isCompressed } from "./asset-loader.js";
import { downloadFile } from "./download.js";
import { PythonRuntimeError } from "./errors.js";

/** @typedef {import("../shared/protocol.js").AssetFile} AssetFile */
/** @typedef {import("../shared/fetch.js").ChunkListener} ChunkListener */
/** @typedef {import("./worker-messages.js").UnpackInput} UnpackInput */
/** @typedef {import("./worker-messages.js").UnpackOutput} UnpackOutput */

// Counted from the last downloaded byte.
const UNPACK_TIMEOUT_MS = 60_000;

export class AssetDownloader {
  #launchUnpackWorker;
  #progressListeners;
  /** @type {Map<string, {receivedBytes: number, totalBytes: number}>} By asset key. */
  #progress = new Map();

  /**
   * @param {() => Promise<Worker>} launchUnpackWorker
   * @param {Set<(fraction: number) => void>} progressListeners
   */
  constructor(launchUnpackWorker, progressListeners) {
    this.#launchUnpackWorker = launchUnpackWorker;
    this.#progressListeners = progressListeners;
  }

  /**
   * Return the decompressed content of `file`. Rejects with a DownloadError, or with a
   * PythonRuntimeError if the unpack worker fails.
   * @param {string} assetKey
   * @param {AssetFile} file
   * @param {boolean} bypassHttpCache
   * @returns {Promise<ArrayBuffer>}
   */
  async download(assetKey, file, bypassHttpCache) {
    const streamChunks = async (/** @type {ChunkListener} */ onChunk) => {
      const progress = { receivedBytes: 0, totalBytes: file.size };
      this.#progress.set(assetKey, progress);
      if (!IS_FILE_URL) await firstPaint;
      await downloadFile(file, bypassHttpCache, (chunk) => {
        progress.receivedBytes += chunk.length;
        onChunk(chunk);
        this.#reportProgress();
      });
    };
    if (isCompressed(file.name)) return this.#decompress(file.name, streamChunks);
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const chunks = [];
    await streamChunks((chunk) => chunks.push(chunk));
    return new Blob(chunks).arrayBuffer();
  }

  #reportProgress() {
    let [receivedBytes, totalBytes] = [0, 0];
    for (const progress of this.#progress.values()) {
      receivedBytes += progress.receivedBytes;
      totalBytes += progress.totalBytes;
    }
    for (const listener of this.#progressListeners) listener(receivedBytes / totalBytes);
  }

  /**
   * @param {string} fileName
   * @param {(onChunk: ChunkListener) => Promise<void>} streamChunks starts the download
   * @returns {Promise<ArrayBuffer>}
   */
  async #decompress(fileName, streamChunks) {
    const pendingWorker = this.#launchUnpackWorker();
    const postInput = (/** @type {UnpackInput} */ input) =>
      pendingWorker.then((worker) => worker.postMessage(input)).catch(() => {});
    const downloaded = streamChunks(postInput).then(() => postInput(null));
    let timer = 0;
    /** @type {Promise<UnpackOutput>} */
    const pendingOutput = pendingWorker.then(
      (worker) =>
        new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) => resolve(data);
          worker.onerror = (event) => reject(new PythonRuntimeError("crashed", event.message));
          const onTimeout = () => reject(new PythonRuntimeError("timeout"));
          downloaded.then(() => (timer = window.setTimeout(onTimeout, UNPACK_TIMEOUT_MS)), reject);
        }),
    );
    try {
      const [output] = await Promise.all([pendingOutput, downloaded]);
      if (!output) throw new DownloadError("damaged", fileName);
      return output;
    } finally {
      clearTimeout(timer);
      pendingWorker.then((worker) => worker.terminate()).catch(() => {});
    }
  }
}
