// The script of every page. It runs from <head>, so that Python can start while the page loads.
import { bufferEarlyInput } from "../figures/input-buffer.js";
import { mountFigures } from "../figures/mount.js";
import { trackComposition } from "../figures/patch.js";
import { FigureRegistry } from "../figures/registry.js";
import { subscribeToPageChanges } from "../material/page-events.js";
import { connectOfflineCache } from "../offline/client.js";
import { isAssetCacheEmpty } from "../runtime/asset-cache.js";
import { PythonClient } from "../runtime/python-client.js";
import { decodePayload } from "../shared/encoding.js";
import { setTranslations } from "../shared/i18n.js";
import { captureInitialFragment } from "../shared/initial-fragment.js";
import { documentParsed, firstPaint, isPageOfAnotherBuild } from "../shared/site-config.js";
import { trackInputTime } from "../shared/timers.js";
import { connectPresentationButtons, loadBundle, mountLearning } from "./lazy-loader.js";
import { createRuntimeServices } from "./runtime-services.js";
import { connectTheme } from "./theme.js";

// All three attributes, because an author's element may have a `data-coursebook` of its own.
const PAYLOAD_SELECTOR = "div[data-coursebook][data-moves][hidden]";

// bootstrap/load-watchdog.js reads this property.
Object.assign(document.currentScript ?? {}, { hasRun: true });
const runtime = createRuntimeServices();
const fragmentAtLoad = location.hash;
const consumeInitialFragment = captureInitialFragment();
const replayEarlyInput = bufferEarlyInput();
trackComposition();
trackInputTime();

/** @type {Map<string, PythonClient>} By engine. They persist across instant navigation. */
const pythonClients = new Map();
let pageController = new AbortController();
let figures = new FigureRegistry();
/** @type {HTMLElement | null} */
let mountedPayloadElement = null;

/** @param {string} engine */
function getPythonClient(engine) {
  const python = pythonClients.get(engine) ?? new PythonClient(engine, runtime);
  pythonClients.set(engine, python);
  return python;
}

/** Unmount the previous page and mount the current one, unless it is already mounted. */
function mountPage() {
  /** @type {HTMLElement | null} */
  const payloadElement = document.querySelector(PAYLOAD_SELECTOR);
  if (payloadElement === mountedPayloadElement) return;
  mountedPayloadElement = payloadElement;
  pageController.abort();
  pageController = new AbortController();
  figures = new FigureRegistry();
  if (!payloadElement) return;
  if (isPageOfAnotherBuild()) return location.reload();
  const payload = decodePayload(`${payloadElement.dataset.coursebook}`);
  /** @type {import("../figures/page-context.js").PageContext} */
  const context = {
    payload,
    payloadElement,
    python: getPythonClient(payload.engine),
    runtime,
    figures,
    pageSignal: pageController.signal,
    initialFragment: consumeInitialFragment(),
    loadBundle,
    createPythonClient: () => new PythonClient(payload.engine, runtime),
  };
  setTranslations(payload.messages);
  mountLearning(context);
  mountFigures(context, replayEarlyInput);
  connectPresentationButtons(context);
}

/** @type {HTMLMetaElement | null} */
const engineTag = document.querySelector('meta[name="coursebook-engine"]');
if (engineTag) getPythonClient(engineTag.content).start("whole" in engineTag.dataset);

// The payload ends the article, so mounting need not wait for the theme's script, which follows it.
const payloadObserver = new MutationObserver(mountPage);
// If Python has to be downloaded, the text is painted first.
(isAssetCacheEmpty() ? firstPaint : Promise.resolve())
  .then(() => {
    payloadObserver.observe(document.documentElement, { childList: true, subtree: true });
    mountPage();
    return documentParsed;
  })
  .then(() => {
    payloadObserver.disconnect();
    mountPage();
    connectTheme(() => figures);
    connectOfflineCache(fragmentAtLoad);
    subscribeToPageChanges(mountPage);
  });
