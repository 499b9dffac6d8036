// A streaming fetch with a stall timeout. It uses no DOM, so the service worker can import it.

/** @typedef {(chunk: Uint8Array<ArrayBuffer>) => void} ChunkListener */
/** @typedef {"unserved" | "missing" | "unreachable" | "stalled" | "damaged"} DownloadErrorReason */

// A slow connection is not an error: a download times out only after this long without any data.
const STALL_TIMEOUT_MS = 20_000;
/** @type {Set<AbortController>} */
const activeDownloads = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let stallTimer;

/** A file could not be downloaded, or its content is invalid. */
export class DownloadError extends Error {
  /**
   * @param {DownloadErrorReason} reason
   * @param {string} fileName the name or path to show to the reader
   */
  constructor(reason, fileName = "") {
    super(`${reason} ${fileName}`);
    this.reason = reason;
    this.fileName = fileName;
  }
}

/** All downloads share one timer, because a request that is queued behind another is not stalled. */
function resetStallTimer() {
  clearTimeout(stallTimer);
  stallTimer = setTimeout(() => {
    for (const controller of activeDownloads) controller.abort();
  }, STALL_TIMEOUT_MS);
}

/** @param {string} url */
export const getFileName = (url) => url.slice(url.lastIndexOf("/") + 1);

/**
 * Send a request, or adopt the one that entries/bootstrap/preload-engine.js has sent for `url`.
 * @param {string} url
 * @param {RequestInit} options
 */
function startRequest(url, options) {
  const preload = globalThis.coursebookEnginePreload;
  if (preload?.url === url) {
    globalThis.coursebookEnginePreload = undefined;
    return preload;
  }
  const controller = new AbortController();
  return { controller, response: fetch(url, { ...options, signal: controller.signal }) };
}

/**
 * Fetch `url` and pass each chunk of the body to `onChunk`. Rejects with a DownloadError.
 * @param {string} url
 * @param {RequestInit} options
 * @param {ChunkListener} onChunk
 * @returns {Promise<Headers>} the response headers, after the last chunk
 */
export async function fetchChunks(url, options, onChunk) {
  const { controller, response: pendingResponse } = startRequest(url, options);
  const fileName = getFileName(url);
  activeDownloads.add(controller);
  resetStallTimer();
  try {
    const response = await pendingResponse;
    if (response.status === 404) throw new DownloadError("missing", fileName);
    if (!response.ok) throw new DownloadError("unreachable", fileName);
    const reader = response.body?.getReader();
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      resetStallTimer();
      onChunk(chunk.value);
    }
    return response.headers;
  } catch (error) {
    if (error instanceof DownloadError) throw error;
    throw new DownloadError(controller.signal.aborted ? "stalled" : "unreachable", fileName);
  } finally {
    activeDownloads.delete(controller);
    controller.abort();
    if (!activeDownloads.size) clearTimeout(stallTimer);
  }
}
