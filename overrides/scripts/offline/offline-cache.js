// The book's files in Cache Storage. Each file is stored under its version and verified against it,
// so the files of two builds cannot mix. Used by the page and the service worker.
import { DownloadError, fetchChunks } from "../shared/fetch.js";

const MAX_CONCURRENT_DOWNLOADS = 4;
// Group 1 is the path before the content hash.
const HASHED_PATH = /(assets\/(?:coursebook|javascripts|stylesheets)\/.*?)\.[0-9a-f]{8,}(?=\.)/;

/**
 * Whether the file's name contains a hash of its content.
 * @param {string} path
 */
export const isImmutable = (path) => HASHED_PATH.test(path);

/**
 * Return a name for the file that is the same in every build. The extension can change too.
 * @param {string} path
 */
const stripHashAndExtension = (path) => path.match(HASHED_PATH)?.[1] ?? path;

/** @param {string} rootUrl */
const getCacheName = (rootUrl) => `coursebook ${rootUrl}`;

/**
 * Delete the cached files of every build of the book at `rootUrl`.
 * @param {string} rootUrl
 */
export const deleteOfflineCache = (rootUrl) => caches.delete(getCacheName(rootUrl));

export class OfflineCache {
  /**
   * @param {string} rootUrl the book's URL, with a final slash
   * @param {import("./service-worker-types.js").FileManifest} manifest
   */
  constructor(rootUrl, manifest) {
    this.rootUrl = rootUrl;
    this.manifest = manifest;
  }

  #openCache() {
    return caches.open(getCacheName(this.rootUrl));
  }

  /** @param {string} path */
  #getCacheKey(path) {
    return `${this.rootUrl}?${new URLSearchParams({ path, version: this.manifest[path][0] })}`;
  }

  /** The key of an empty entry which records that the reader saved the entire book. */
  get #entireBookKey() {
    return `${this.rootUrl}?whole`;
  }

  /** @param {string} path */
  getUrl(path) {
    return this.rootUrl + path.split("/").map(encodeURIComponent).join("/");
  }

  /**
   * Return the path of the file that a static host would serve for `url`.
   * @param {string} url
   * @returns {string | undefined} undefined if the manifest has no such file
   */
  resolvePath(url) {
    if (!url.startsWith(this.rootUrl)) return undefined;
    try {
      const path = decodeURIComponent(url.slice(this.rootUrl.length).split(/[?#]/)[0]);
      const candidates = /(^|\/)$/.test(path)
        ? [`${path}index.html`]
        : [path, `${path}.html`, `${path}/index.html`];
      return candidates.find((candidate) => Object.hasOwn(this.manifest, candidate));
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} path
   * @param {Blob} content
   */
  async #hasExpectedVersion(path, content) {
    const [version] = this.manifest[path];
    // Some hosts inject markup into pages, so a page contains its version and is not hashed.
    if (path.endsWith(".html")) {
      const html = await content.text();
      if (html.includes(version)) return /<\/(html|footer)>/i.test(html);
    }
    const digest = await crypto.subtle.digest("SHA-256", await content.arrayBuffer());
    return new DataView(digest).getBigUint64(0).toString(16).padStart(16, "0") === version;
  }

  /**
   * Return the cached response without verifying its body. Use only its headers.
   * @param {string} path
   */
  readUnverified(path) {
    return this.#openCache()
      .then((cache) => cache.match(this.#getCacheKey(path)))
      .catch(() => undefined);
  }

  /**
   * @param {string} path
   * @returns {Promise<Response | undefined>} undefined if the file is not cached or is corrupt
   */
  async read(path) {
    const response = await this.readUnverified(path);
    const content = await response?.blob().catch(() => undefined);
    return content && (await this.#hasExpectedVersion(path, content))
      ? new Response(content, response)
      : undefined;
  }

  /**
   * Download and verify a file. Rejects with a DownloadError.
   * @param {string} path
   * @param {RequestCache} cacheMode
   * @param {(receivedBytes: number) => void} onProgress
   */
  async #downloadFile(path, cacheMode, onProgress) {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const chunks = [];
    let receivedBytes = 0;
    // The HTTP cache has a page under the URL that readers use.
    const url = this.getUrl(path).replace(/\/index\.html$/, "/");
    const allHeaders = await fetchChunks(url, { cache: cacheMode, priority: "low" }, (chunk) => {
      chunks.push(chunk);
      receivedBytes += chunk.length;
      onProgress(receivedBytes);
    });
    const content = new Blob(chunks);
    if (!(await this.#hasExpectedVersion(path, content))) throw new DownloadError("damaged", path);
    const headers = [...allHeaders].filter(
      ([name]) => !/^(content-(encoding|length)|vary)$/.test(name),
    );
    return new Response(content, { headers });
  }

  /**
   * Cache a file, from the HTTP cache if that has a valid copy. Rejects with a DownloadError whose
   * `fileName` is `path`, or with the storage's error.
   * @param {string} path
   * @param {(receivedBytes: number) => void} onProgress
   */
  async addFile(path, onProgress = () => {}) {
    if (await this.read(path)) return;
    const response = await this.#downloadFile(path, "force-cache", onProgress)
      .catch((error) => {
        if (error.reason === "stalled") throw error;
        return this.#downloadFile(path, "reload", onProgress);
      })
      .catch((error) => Promise.reject(Object.assign(error, { fileName: path })));
    await (await this.#openCache()).put(this.#getCacheKey(path), response);
  }

  /**
   * Cache several files concurrently. The first error stops further downloads and progress reports.
   * @param {string[]} paths
   * @param {(fraction: number) => void} onProgress
   */
  async #addFiles(paths, onProgress = () => {}) {
    const totalBytes = paths.reduce((sum, path) => sum + this.manifest[path][1], 0);
    const queue = [...paths];
    let completedBytes = 0;
    const drainQueue = async () => {
      for (let path = queue.pop(); path; path = queue.pop()) {
        let reportedBytes = 0;
        const reportProgress = (/** @type {number} */ receivedBytes) => {
          completedBytes += receivedBytes - reportedBytes;
          reportedBytes = receivedBytes;
          onProgress(completedBytes / totalBytes);
        };
        await this.addFile(path, reportProgress);
        reportProgress(this.manifest[path][1]);
      }
    };
    await Promise.all(Array.from({ length: MAX_CONCURRENT_DOWNLOADS }, drainQueue)).finally(() => {
      queue.length = 0;
      onProgress = () => {};
    });
  }

  /**
   * Cache every file, and record that later builds must be cached entirely too.
   * @param {(fraction: number) => void} onProgress
   */
  async addEntireBook(onProgress) {
    await this.#addFiles(Object.keys(this.manifest), onProgress);
    await (await this.#openCache()).put(this.#entireBookKey, new Response());
  }

  /** Return the path of every cache entry, of any build. A path can occur more than once. */
  async listCachedPaths() {
    const requests = await (await this.#openCache()).keys();
    return requests.flatMap(({ url }) => new URL(url).searchParams.getAll("path"));
  }

  /** Cache this build's version of every file that is cached for an earlier build. */
  async updateCachedFiles() {
    const cachedNames = new Set((await this.listCachedPaths()).map(stripHashAndExtension));
    // The rest of the standard library requires the engine's deferred code.
    if (cachedNames.has("assets/coursebook/rest")) cachedNames.add("assets/coursebook/cold");
    const hasEntireBook = await (await this.#openCache()).match(this.#entireBookKey);
    const paths = Object.keys(this.manifest);
    await this.#addFiles(
      paths.filter((path) => hasEntireBook || cachedNames.has(stripHashAndExtension(path))),
    );
  }

  async deleteOtherBuilds() {
    const cache = await this.#openCache();
    const fileKeys = Object.keys(this.manifest).map((path) => this.#getCacheKey(path));
    const currentKeys = new Set([this.#entireBookKey, ...fileKeys]);
    for (const request of await cache.keys()) {
      if (!currentKeys.has(request.url)) await cache.delete(request);
    }
  }
}
