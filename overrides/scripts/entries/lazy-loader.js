// Loads the bundles in lazy/ when a page or a reader first needs them.
import { createAnchorLink } from "../figures/share.js";
import { subscribeToPageChanges } from "../material/page-events.js";
import { loadScript } from "../runtime/download.js";
import { decodePayload } from "../shared/encoding.js";
import { t } from "../shared/i18n.js";
import { BOOK_ID, IS_FILE_URL } from "../shared/site-config.js";

/** @typedef {import("../figures/page-context.js").PageContext} PageContext */

const ANY_BOOK_WORK_PREFIX = "coursebook work ";
const WORK_PREFIX = `${ANY_BOOK_WORK_PREFIX}${BOOK_ID} `;
/** @type {Map<string, Promise<any>>} */
const bundles = new Map();

/**
 * Load a bundle once, and resolve to its exports. A failed load is tried again by the next call.
 * @param {string} name of a file in lazy/, which assigns its exports to its <script> element
 */
export function loadBundle(name) {
  const bundle = bundles.get(name) ?? loadScript(FILES[name].name);
  bundles.set(name, bundle);
  bundle.catch(() => bundles.delete(name));
  return bundle;
}

/** @param {string} keyPrefix */
function hasSavedWork(keyPrefix) {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith(keyPrefix));
  } catch {
    return false;
  }
}

/**
 * Mount lazy/learning.js now if the page has tasks or there is saved work, or else on first use.
 * @param {PageContext} context
 */
export function mountLearning(context) {
  const { payload, figures, pageSignal } = context;
  const indexElement = document.querySelector("[data-book-index]");
  const isHomePage = Boolean(indexElement?.hasAttribute("data-home"));
  const encodedIndex = indexElement?.getAttribute("data-book-index");
  /** @type {{toggleEditor(id: string): Promise<void>, saveText(input: Element): void} | undefined} */
  let learning;
  async function loadLearning() {
    const bundle = await loadBundle("learning.js");
    learning ??= bundle.mountPage(context, WORK_PREFIX, {
      bookIndex: encodedIndex ? decodePayload(encodedIndex) : undefined,
      isFileUrl: IS_FILE_URL,
      isHomePage,
    });
    return learning;
  }

  for (const button of document.querySelectorAll('.cb-foot button[name="edit"]')) {
    const { id } = /** @type {Element} */ (button.closest("[data-widget]"));
    button.addEventListener("click", async () => {
      try {
        await (await loadLearning())?.toggleEditor(id);
      } catch {
        const message = t("The editor did not load. Check the connection, and try again.");
        figures.findFigure(id)?.view.showNotice(message, { isWarning: true });
      }
    });
  }
  /** @param {Event} event */
  function handleTextBoxEvent({ type, target }) {
    const input = /** @type {Element} */ (target);
    if (!input.matches?.("[data-widget] .cb-body :is(textarea, [type=text])[name]")) return;
    if (learning && type === "input") learning.saveText(input);
    else loadLearning().then(() => type === "input" && learning?.saveText(input), console.warn);
  }
  for (const type of ["focusin", "input"]) {
    document.addEventListener(type, handleTextBoxEvent, { signal: pageSignal });
  }
  // Work under another book's prefix may be this book's, from before it was renamed.
  if (!payload.tasks && !isHomePage && !hasSavedWork(ANY_BOOK_WORK_PREFIX)) return;
  const { tasks = [] } = payload;
  // Cover the predictions' figures now, or they would show the answers while the bundle loads.
  const coveredFigures = tasks.map(({ reveals }) => document.getElementById(`${reveals}`));
  for (const figure of coveredFigures) figure?.setAttribute("data-covered", "");
  loadLearning().catch((error) => {
    console.warn(error);
    for (const figure of coveredFigures) figure?.removeAttribute("data-covered");
    const message = t("This tool could not be loaded. Check the connection.");
    for (const { id } of pageSignal.aborted ? [] : tasks) {
      document.getElementById(id)?.querySelector(".cb-result")?.replaceChildren(message);
    }
  });
}

/**
 * Show each chapter's progress in the navigation whenever there is saved work.
 * @param {string} editionUrl the URL of this edition's directory
 */
export function connectProgress(editionUrl) {
  const showProgress = () =>
    loadBundle("learning.js").then((bundle) => bundle.showProgress(editionUrl, WORK_PREFIX));
  const showSavedProgress = () => hasSavedWork(WORK_PREFIX) && showProgress().catch(console.warn);
  window.addEventListener("coursebook-work", showProgress);
  window.addEventListener("storage", showSavedProgress);
  if (!subscribeToPageChanges(showSavedProgress)) showSavedProgress();
}

/**
 * Connect the buttons that present the page and that download a figure as SVG.
 * @param {PageContext} context
 */
export function connectPresentationButtons(context) {
  const { pageSignal } = context;
  /** @type {(selector: string, name: string, onLoad: (bundle: any, button: Element) => void) => void} */
  function loadBundleOnClick(selector, name, onLoad) {
    const showLoadError = () => alert(t("This tool could not be loaded. Check the connection."));
    for (const button of document.querySelectorAll(selector)) {
      const handleClick = () =>
        loadBundle(name).then((bundle) => onLoad(bundle, button), showLoadError);
      button.addEventListener("click", handleClick, { signal: pageSignal });
    }
  }
  const createLink = (/** @type {string} */ id) => createAnchorLink(context, id);
  loadBundleOnClick("button[data-present]", "presentation.js", (bundle, button) =>
    bundle.startPresentation(button, { t, createLink, pageSignal }),
  );
  loadBundleOnClick("button[data-picture]", "svg-export.js", (bundle, button) =>
    bundle.downloadSvg(button.closest("figure")),
  );
}
