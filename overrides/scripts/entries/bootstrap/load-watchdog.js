// Shows an error in each figure if the page's script does not run. They would otherwise wait
// indefinitely.
import { getPageScript } from "./page-info.js";

const LOAD_TIMEOUT_MS = 20000;
const REFETCH_TIMEOUT_MS = 3000;
const messages = /** @type {HTMLElement} */ (document.currentScript).dataset;

/**
 * @param {string} message "" removes the error
 * @param {(() => void) | null} onRetry null hides the retry button
 */
function setFigureErrors(message, onRetry) {
  if (document.readyState === "loading") {
    document.addEventListener("DOMContentLoaded", () => setFigureErrors(message, onRetry));
    return;
  }
  for (const figure of Array.from(document.querySelectorAll("[data-widget]"))) {
    const notice = /** @type {HTMLElement} */ (figure.querySelector(".cb-notice"));
    const button = /** @type {HTMLElement} */ (figure.querySelector('button[name="retry"]'));
    figure.setAttribute("data-status", message ? "error" : "static");
    notice.textContent = message;
    notice.classList.add("cb-warning");
    button.hidden = !onRetry;
    button.onclick = onRetry;
  }
}

/** A reload alone would find the same corrupt script in the HTTP cache. */
function refetchScriptAndReload() {
  const reloadPage = () => location.reload();
  fetch(getPageScript().src, { cache: "reload" })
    .then((response) => response.blob())
    .then(reloadPage, reloadPage);
  setTimeout(reloadPage, REFETCH_TIMEOUT_MS);
}

let isLoadErrorVisible = false;
function showLoadError() {
  isLoadErrorVisible = true;
  setFigureErrors(`${messages.failed}`, refetchScriptAndReload);
}

/** @param {Event} event a `load` or `error` event of any element */
function checkPageScript(event) {
  if (event.target !== getPageScript()) return;
  clearTimeout(loadTimer);
  if (!window.DecompressionStream) setFigureErrors(`${messages.outdated}`, null);
  else if (!getPageScript().hasRun) showLoadError();
  else if (isLoadErrorVisible) setFigureErrors("", null); // it loaded after the timeout
}

const loadTimer = setTimeout(showLoadError, LOAD_TIMEOUT_MS);
document.addEventListener("load", checkPageScript, true);
document.addEventListener("error", checkPageScript, true);
