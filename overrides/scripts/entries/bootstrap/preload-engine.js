// On a first visit, requests the engine as soon as the stylesheets have loaded. The page's script
// would wait for the first paint and then for the theme's script. shared/fetch.js adopts the request.
import { getEngineMeta, getPageScript, isReturnVisit } from "./page-info.js";

function requestEngine() {
  const script = getPageScript();
  if ("wrapped" in script.dataset) return; // the offline zip has the engine under another name
  const url = new URL(`${getEngineMeta().dataset.file}`, script.src).href;
  const controller = new AbortController();
  const response = fetch(url, { priority: "low", signal: controller.signal });
  response.catch(() => {}); // shared/fetch.js reports the error
  window.coursebookEnginePreload = { url, controller, response };
}

const canRunPython = typeof WebAssembly === "object" && "DecompressionStream" in window;
if (canRunPython && location.protocol !== "file:" && !isReturnVisit()) {
  // The parser blocks on stylesheets, so <body> appears after they have loaded.
  const observer = new MutationObserver(() => {
    if (!document.body) return;
    observer.disconnect();
    requestEngine();
  });
  observer.observe(document.documentElement, { childList: true });
}
