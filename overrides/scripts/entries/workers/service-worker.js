// Serves the book's files from the offline cache when the network fails or times out.
// coursebook/output/service_worker.py prepends `self.SITE`, so any changed file makes a new worker.
import { createFallbackPage } from "../../offline/fallback-page.js";
import { isImmutable, OfflineCache } from "../../offline/offline-cache.js";
import { applyRangeHeader } from "../../offline/ranges.js";
import { sleep } from "../../shared/timers.js";

/** @import {FetchEvent, ServiceWorkerScope} from "../../offline/service-worker-types.js" */

// On Wi-Fi that is connected but has no upstream, a request never fails.
const NETWORK_TIMEOUT_MS = 3000;

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
const offlineCache = new OfflineCache(worker.registration.scope, worker.SITE.files);
/** @type {Set<string>} Tabs that show a cached page. Its subresources must be of the same build. */
const offlineClientIds = new Set();

// The previous build stays active and complete until this one has every file that was cached.
worker.oninstall = (event) =>
  event.waitUntil(offlineCache.updateCachedFiles().then(() => worker.skipWaiting()));
worker.onactivate = (event) =>
  event.waitUntil(offlineCache.deleteOtherBuilds().then(() => worker.clients.claim()));
worker.onmessage = ({ ports }) => ports[0]?.postMessage(offlineCache.manifest);

/**
 * Fetch a file from the site. A mutable file is revalidated, except a page with a `max-age`:
 * that would cost a return visit a round trip, and an open page is notified of a new build anyway.
 * @param {Request} request
 * @param {string} path
 */
async function fetchFromNetwork(request, path) {
  const cacheControl =
    path.endsWith(".html") &&
    (await offlineCache.readUnverified(path))?.headers.get("Cache-Control");
  const keepsCacheMode =
    isImmutable(path) || request.cache !== "default" || /max-age/.test(`${cacheControl}`);
  // A copy of a request loses its Range header.
  if (keepsCacheMode || request.headers.has("Range")) return fetch(request);
  return fetch(new Request(request, { cache: "no-cache" }));
}

/**
 * Respond cache-first for immutable files and for a cached page's subresources, and otherwise
 * network-first.
 * @param {FetchEvent} event
 * @param {string} path
 */
async function handleRequest({ request, clientId, resultingClientId }, path) {
  const isPage = path.endsWith(".html");
  const isCacheFirst = isImmutable(path) || (!isPage && offlineClientIds.has(clientId));
  const cacheHit = isCacheFirst && request.cache !== "reload" && (await offlineCache.read(path));
  if (cacheHit) return applyRangeHeader(cacheHit, request);

  const pendingResponse = fetchFromNetwork(request, path);
  const response = await Promise.race([
    pendingResponse.catch(() => undefined),
    sleep(NETWORK_TIMEOUT_MS),
  ]);
  const pageClientId = resultingClientId || clientId;
  if (response && response.status < 500) {
    if (isPage) offlineClientIds.delete(pageClientId);
    return response;
  }
  // Redirect as a host does: a page's relative URLs resolve correctly only after the final slash.
  const directoryUrl = new URL(request.url);
  directoryUrl.pathname += "/";
  if (offlineCache.resolvePath(directoryUrl.href) === path) return Response.redirect(directoryUrl);
  const cachedResponse = await offlineCache.read(path);
  if (cachedResponse && isPage) offlineClientIds.add(pageClientId);
  if (cachedResponse) return applyRangeHeader(cachedResponse, request);
  if (request.mode !== "navigate") return pendingResponse;
  return pendingResponse.catch(() => createFallbackPage(offlineCache, worker.SITE.editions, path));
}

worker.onfetch = (event) => {
  const path = event.request.method === "GET" && offlineCache.resolvePath(event.request.url);
  if (path) event.respondWith(handleRequest(event, path));
};
