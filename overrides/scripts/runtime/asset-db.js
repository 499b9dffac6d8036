// IndexedDB store of decompressed runtime assets. Used by the main thread and the Python worker.
import { createStore, get } from "idb-keyval";
import { sleep } from "../shared/timers.js";

/** @typedef {{version: string, bytes: Blob, size: number, sum: number}} CachedAsset */
/** @typedef {{key: string, version: string}} AssetId */

// In some browsers, a request to open a blocked database never settles.
const READ_TIMEOUT_MS = 1500;
export const assetStore = createStore("coursebook-runtime", "files");

/**
 * Read the asset stored under `key`.
 * @param {AssetId} assetId
 * @returns {Promise<CachedAsset | undefined>} undefined on a cache miss, a version or size
 *   mismatch, a storage error, or no result within READ_TIMEOUT_MS
 */
export async function readCachedAsset({ key, version }) {
  try {
    const asset = await Promise.race([get(key, assetStore), sleep(READ_TIMEOUT_MS)]);
    const hasExpectedSize = asset?.bytes instanceof Blob && asset.bytes.size === asset.size;
    return hasExpectedSize && asset.version === version ? asset : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Return a 32-bit polynomial checksum. crypto.subtle is not available on plain HTTP.
 * @param {ArrayBuffer} buffer
 */
function computeChecksum(buffer) {
  const words = new Int32Array(buffer, 0, buffer.byteLength >> 2);
  let sum = 0;
  for (let index = 0; index < words.length; index++) sum = (Math.imul(sum, 31) + words[index]) | 0;
  for (const byte of new Uint8Array(buffer, words.byteLength)) sum = (sum * 31 + byte) | 0;
  return sum;
}

/**
 * @param {string} version
 * @param {ArrayBuffer} buffer
 * @returns {CachedAsset}
 */
export function createCachedAsset(version, buffer) {
  const bytes = new Blob([buffer]);
  return { version, bytes, size: buffer.byteLength, sum: computeChecksum(buffer) };
}

/**
 * @param {CachedAsset} asset
 * @returns {Promise<boolean>} false also if the blob cannot be read
 */
export function hasValidChecksum({ bytes, sum }) {
  return bytes.arrayBuffer().then(
    (buffer) => computeChecksum(buffer) === sum,
    () => false,
  );
}
