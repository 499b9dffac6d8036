// The page's side of offline reading: caches the files that the reader visits, saves the entire
// book on request, and announces a new build.
import { DownloadError } from "../shared/fetch.js";
import { ROOT_URL } from "../shared/site-config.js";
import { sleep } from "../shared/timers.js";
import { showBanner } from "./banner.js";
import {
  getServiceWorkerContainer,
  isBookWorker,
  openCacheOfWorker,
  openLatestCache,
  removeServiceWorker,
  SERVICE_WORKER_FILE,
} from "./registration.js";

/** @typedef {import("./offline-cache.js").OfflineCache} OfflineCache */

const SAVE_FRAGMENT = "#save-offline";
const SAVE_CONTROL_SELECTOR = `button[name="save-offline"], a[href$="${SAVE_FRAGMENT}"]`;
const POLL_INTERVAL_MS = 200;

let isSaving = false;

/**
 * Return the element with the page's version and the banner's messages, which
 * coursebook/output/service_worker.py adds. It is null if offline saving is disabled.
 */
const getVersionMeta = () =>
  /** @type {HTMLMetaElement | null} */ (document.querySelector('meta[name="coursebook-version"]'));

const getBannerMessages = () => /** @type {Record<string, string>} */ (getVersionMeta()?.dataset);

/**
 * Whether the visible page belongs to the build of `offlineCache`. It is matched by version,
 * because during a navigation the URL changes before the content does.
 * @param {OfflineCache} offlineCache
 */
const hasCurrentPage = (offlineCache) =>
  Object.values(offlineCache.manifest).some(([version]) => version === getVersionMeta()?.content);

async function saveEntireBook() {
  if (isSaving) return;
  isSaving = true;
  const messages = getBannerMessages();
  const progressBar = showBanner("saving", messages.saving, messages.close);
  try {
    await (await openLatestCache()).addEntireBook((fraction) => (progressBar.value = fraction));
    navigator.storage?.persist?.();
    showBanner("ready", messages.ready, messages.close);
  } catch (error) {
    showSaveError(/** @type {Error} */ (error), messages);
  } finally {
    isSaving = false;
  }
}

/**
 * @param {Error} error
 * @param {Record<string, string>} messages
 */
function showSaveError(error, { failed, full, unable, retry, close }) {
  const retryAction = { label: retry, onClick: saveEntireBook };
  // `register` rejects with a TypeError if it cannot download the worker's script.
  const isRegistrationError = error instanceof TypeError && getServiceWorkerContainer();
  if (error instanceof DownloadError || isRegistrationError) {
    const fileName = error instanceof DownloadError ? error.fileName : SERVICE_WORKER_FILE;
    showBanner("failed", failed.replace("{file}", fileName), close, retryAction);
  } else if (error.name === "QuotaExceededError") {
    showBanner("failed", full, close, retryAction);
  } else {
    showBanner("failed", unable, close);
  }
}

/** Caching must not compete with the page's load or with Python's start. */
async function waitForPageAndFigures() {
  const isLoading = () =>
    document.readyState !== "complete" ||
    document.querySelector('[data-widget][data-status="static"]');
  do await sleep(POLL_INTERVAL_MS);
  while (isLoading());
}

/** Reload the page if the reader has not used it yet, and otherwise offer to. */
function announceUpdate() {
  const reloadPage = () => location.reload();
  const { updated, reload, close } = getBannerMessages();
  if (navigator.userActivation?.hasBeenActive === false && !scrollY) reloadPage();
  else showBanner("updated", updated, close, { label: reload, onClick: reloadPage });
}

/**
 * Cache every file that this document loads, and again whenever a new build takes control.
 * @param {ServiceWorkerContainer} container
 */
function cacheVisitedFiles(container) {
  const visitedUrls = new Set([ROOT_URL, location.href]);
  /** @type {Promise<OfflineCache> | undefined} */
  let currentCache;
  /** @param {Iterable<string>} urls */
  async function cacheUrls(urls) {
    await waitForPageAndFigures();
    currentCache ??= openLatestCache();
    const offlineCache = await currentCache.catch(() => undefined);
    for (const url of urls) {
      const path = offlineCache?.resolvePath(url);
      if (path) await offlineCache?.addFile(path).catch(() => {});
    }
  }
  cacheUrls([...visitedUrls]);
  new PerformanceObserver((entries) => {
    const urls = entries.getEntries().map(({ name }) => name);
    const newUrls = urls.filter((url) => !visitedUrls.has(url));
    for (const url of newUrls) visitedUrls.add(url);
    if (newUrls.length && !isSaving) cacheUrls(newUrls);
  }).observe({ type: "resource", buffered: true });

  const hadController = Boolean(container.controller);
  container.addEventListener("controllerchange", async () => {
    if (!container.controller || !isBookWorker(container.controller)) return;
    currentCache = openCacheOfWorker(container.controller);
    if (hadController) cacheUrls([...visitedUrls]);
    if (!isSaving && !hasCurrentPage(await currentCache)) announceUpdate();
  });
}

/**
 * Save the book when the reader presses the save button or opens a SAVE_FRAGMENT link.
 * @param {string} initialFragment
 */
function listenForSaveRequests(initialFragment) {
  const handleFragment = (/** @type {string} */ fragment) => {
    if (fragment !== SAVE_FRAGMENT) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    saveEntireBook();
  };
  handleFragment(initialFragment);
  window.addEventListener("hashchange", () => handleFragment(location.hash));
  const handleClick = (/** @type {MouseEvent} */ event) => {
    if (!(event.target instanceof Element && event.target.closest(SAVE_CONTROL_SELECTOR))) return;
    event.preventDefault();
    event.stopPropagation();
    saveEntireBook();
  };
  // In the capture phase, before Material handles the link.
  document.addEventListener("click", handleClick, true);
}

/**
 * Set up offline reading. Call once, when the first page has been parsed.
 * @param {string} initialFragment read before Material rewrites it on scroll
 */
export async function connectOfflineCache(initialFragment) {
  // A preview, or a book with saving disabled, can replace a saved book at the same URL.
  if (!getVersionMeta()) return removeServiceWorker();
  listenForSaveRequests(initialFragment);
  const container = getServiceWorkerContainer();
  if (!container) return;
  document.documentElement.classList.add("cb-can-save");
  cacheVisitedFiles(container);
}
