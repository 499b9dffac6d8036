// On a return visit, begins a cached boot while the main thread is still idle. The page's script
// stored the boot config, and adopts the worker if that is current: see runtime/worker-launcher.js.
import { createWorkerFromBootConfig, getBootConfigKey } from "../../runtime/boot-config.js";
import { getEngineMeta, getPageScript } from "./page-info.js";

/** The page's script sends Python's first request. With `async` it would run after the theme's. */
function runPageScriptFirst() {
  // The parser notifies observers of a script element before it processes the element.
  const observer = new MutationObserver(() => {
    const script = getPageScript();
    if (!script) return;
    observer.disconnect();
    script.removeAttribute("async");
  });
  observer.observe(document.head, { childList: true });
}

try {
  const { content: engine, dataset } = getEngineMeta();
  const bookId = new URL(`${dataset.root}`, location.href).pathname;
  const bootConfig = localStorage.getItem(getBootConfigKey(bookId, engine, "whole" in dataset));
  if (bootConfig) {
    const worker = createWorkerFromBootConfig(bootConfig, Worker);
    worker.onerror = () => (window.coursebookPrestartedWorker = undefined);
    window.coursebookPrestartedWorker = { bootConfig, worker };
    runPageScriptFirst();
  }
} catch (_) {
  // Storage is blocked, or the boot config is corrupt. The page's script then starts the worker.
}
