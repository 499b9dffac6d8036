// Downloads one of the book's files: with fetch, or as a classic script on file://, which forbids
// fetch.
import { decodeBase64 } from "../shared/encoding.js";
import { DownloadError, fetchChunks, getFileName } from "../shared/fetch.js";
import { ASSETS_URL, IS_FILE_URL, IS_WRAPPED } from "../shared/site-config.js";

/** @typedef {import("../shared/fetch.js").ChunkListener} ChunkListener */

// The offline zip wraps each file in a script: `document.currentScript.bytes="BASE64"`.
const WRAPPER_PREFIX = 'document.currentScript.bytes="';

/** @type {Set<string>} Scripts that failed to load or run. The next load bypasses the HTTP cache. */
const failedScriptUrls = new Set();

/**
 * Run a classic script. Rejects with a DownloadError.
 * @param {string} url absolute, or relative to the assets directory
 * @returns {Promise<HTMLScriptElement>} the element, after the script has run
 */
export async function loadScript(url) {
  const src = new URL(url, ASSETS_URL).href;
  const script = Object.assign(document.createElement("script"), { src });
  const recordError = () => document.currentScript === script && failedScriptUrls.add(src);
  try {
    // A script element cannot detect a stalled download, so fetch fills the HTTP cache first.
    const cache = failedScriptUrls.delete(src) ? "reload" : "default";
    if (!IS_FILE_URL) await fetchChunks(src, { cache }, () => {});
    window.addEventListener("error", recordError);
    await new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(new DownloadError("missing", getFileName(src)));
      document.documentElement.append(script);
    });
    if (failedScriptUrls.has(src)) throw new DownloadError("damaged", getFileName(src));
    return script;
  } catch (error) {
    failedScriptUrls.add(src);
    throw error;
  } finally {
    window.removeEventListener("error", recordError);
    script.remove();
  }
}

/**
 * Download a file that is wrapped in a script, and pass the decoded bytes to `onChunk`.
 * @param {string} scriptName
 * @param {RequestInit} options
 * @param {ChunkListener} onChunk
 */
async function downloadWrappedFile(scriptName, options, onChunk) {
  const decodeChunk = (/** @type {string} */ base64) => {
    try {
      return decodeBase64(base64);
    } catch {
      throw new DownloadError("damaged", scriptName);
    }
  };
  if (IS_FILE_URL) return onChunk(decodeChunk(Reflect.get(await loadScript(scriptName), "bytes")));
  const decoder = new TextDecoder();
  let pendingText = "";
  let bytesToSkip = WRAPPER_PREFIX.length;
  await fetchChunks(ASSETS_URL + scriptName, options, (chunk) => {
    pendingText += decoder.decode(chunk.subarray(bytesToSkip));
    bytesToSkip = Math.max(0, bytesToSkip - chunk.length);
    // Base64 has groups of four characters, so this also excludes the closing quote.
    const decodableLength = pendingText.length - (pendingText.length % 4);
    if (decodableLength) onChunk(decodeChunk(pendingText.slice(0, decodableLength)));
    pendingText = pendingText.slice(decodableLength);
  });
}

/**
 * Pass the content of `file` to `onChunk`, and check its size. Rejects with a DownloadError.
 * @param {import("../shared/protocol.js").AssetFile} file
 * @param {boolean} bypassHttpCache
 * @param {ChunkListener} onChunk
 */
export async function downloadFile(file, bypassHttpCache, onChunk) {
  let receivedBytes = 0;
  /** @type {ChunkListener} */
  const forwardChunk = (chunk) => {
    receivedBytes += chunk.length;
    onChunk(chunk);
  };
  /** @type {RequestInit} */
  const options = { priority: "low", cache: bypassHttpCache ? "reload" : "default" };
  if (IS_WRAPPED) await downloadWrappedFile(`${file.name}.js`, options, forwardChunk);
  else if (IS_FILE_URL) throw new DownloadError("unserved");
  else await fetchChunks(ASSETS_URL + file.name, options, forwardChunk);
  if (receivedBytes !== file.size) throw new DownloadError("damaged", file.name);
}
