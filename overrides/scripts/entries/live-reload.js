// Only in `coursebook serve`: shows the rebuilt page without a reload. The document persists, and
// with it the running Python, the figures' states and the scroll position.
import { swapPageContent } from "../material/content-swap.js";

// dev_server/server.py writes this element, which holds the build's diagnostics. Its `data-preview`
// identifies the page's content, and its `data-frame` whatever only a reload can update.
const STATUS_SELECTOR = "[data-preview]";

/** @type {EventSource | undefined} */
let reloadEvents;
let latestRequestId = 0;

/** @param {Document} newDocument */
function applyUpdate(newDocument) {
  const status = document.querySelector(STATUS_SELECTOR);
  const newStatus = newDocument.querySelector(STATUS_SELECTOR);
  if (!(status instanceof HTMLElement && newStatus instanceof HTMLElement)) return;
  if (status.dataset.frame !== newStatus.dataset.frame) return location.reload();
  if (status.dataset.preview === newStatus.dataset.preview) {
    if (status.textContent !== newStatus.textContent) status.replaceWith(newStatus);
    return;
  }
  if (!swapPageContent(newDocument)) return location.reload();
  performance.mark("preview-updated");
}

async function refreshPage() {
  const requestId = ++latestRequestId;
  const path = location.pathname;
  const html = await fetch(path).then(
    (response) => response.text(),
    () => "",
  );
  if (requestId !== latestRequestId || path !== location.pathname) return;
  applyUpdate(new DOMParser().parseFromString(html, "text/html"));
}

/** A browser allows six connections per host, so only a visible tab keeps one open. */
function updateSubscription() {
  reloadEvents?.close();
  if (document.hidden) return;
  reloadEvents = new EventSource("/__preview");
  reloadEvents.onmessage = refreshPage;
}

document.addEventListener("visibilitychange", updateSubscription);
updateSubscription();
