// Registers, updates and removes the book's service worker, and requests its file manifest.
import { DownloadError } from "../shared/fetch.js";
import { IS_FILE_URL, ROOT_URL } from "../shared/site-config.js";
import { deleteOfflineCache, OfflineCache } from "./offline-cache.js";

/** @import {FileManifest, ManifestRequest} from "./service-worker-types.js" */

export const SERVICE_WORKER_FILE = "coursebook-worker.js";
const SERVICE_WORKER_TIMEOUT_MS = 20_000;

/** @param {ServiceWorker} worker */
export const isBookWorker = (worker) => worker.scriptURL === ROOT_URL + SERVICE_WORKER_FILE;

/** Return `navigator.serviceWorker`: undefined on file://, on plain HTTP, or with storage blocked. */
export function getServiceWorkerContainer() {
  try {
    return IS_FILE_URL ? undefined : navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

/** Find the registration whose scope is exactly the book's root. It can belong to the host site. */
async function findRegistration() {
  const registration = await getServiceWorkerContainer()?.getRegistration(ROOT_URL);
  if (registration?.scope !== ROOT_URL) return undefined;
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  return worker ? { registration, isForBook: isBookWorker(worker) } : undefined;
}

/**
 * Reject with a "stalled" DownloadError unless `promise` settles within SERVICE_WORKER_TIMEOUT_MS.
 * @template Result
 * @param {Promise<Result>} promise
 * @returns {Promise<Result>}
 */
function applyTimeout(promise) {
  const error = new DownloadError("stalled", SERVICE_WORKER_FILE);
  /** @type {Promise<never>} */
  const timeout = new Promise((_, reject) => setTimeout(reject, SERVICE_WORKER_TIMEOUT_MS, error));
  return Promise.race([promise, timeout]);
}

/**
 * Return the offline cache for the build that `worker` belongs to.
 * @param {ServiceWorker} worker
 * @returns {Promise<OfflineCache>}
 */
export function openCacheOfWorker(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(/** @satisfies {ManifestRequest} */ ("files"), [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (/** @type {MessageEvent<FileManifest>} */ { data }) =>
      resolve(new OfflineCache(ROOT_URL, data));
  });
}

/**
 * Register or update the service worker, and return the offline cache of the latest available
 * build. Rejects if service workers are unavailable, or if the host site has one in this scope.
 */
export async function openLatestCache() {
  const container = getServiceWorkerContainer();
  const existing = await findRegistration();
  if (!container) throw new Error("service workers are not available");
  if (existing && !existing.isForBook) {
    throw new Error(`another service worker is registered for ${ROOT_URL}`);
  }
  const registration =
    existing?.registration ??
    (await applyTimeout(container.register(ROOT_URL + SERVICE_WORKER_FILE)));
  if (existing) await applyTimeout(registration.update()).catch(() => {});
  const newWorker = registration.installing ?? registration.waiting;
  while (newWorker && newWorker.state !== "activated" && newWorker.state !== "redundant") {
    await new Promise((resolve) => {
      newWorker.addEventListener("statechange", resolve, { once: true });
    });
  }
  if (!registration.active) throw new Error("the service worker did not activate");
  return applyTimeout(openCacheOfWorker(registration.active));
}

/** Unregister the book's service worker, if there is one, and delete its cache. */
export async function removeServiceWorker() {
  const existing = await findRegistration().catch(() => undefined);
  if (!existing?.isForBook) return;
  await Promise.all([existing.registration.unregister(), deleteOfflineCache(ROOT_URL)]);
}
