// The search box in the header. It loads the index and the ranking code on first use.
import { querySearchElements, releaseScrollLock } from "../material/search-panel.js";
import { loadScript } from "../runtime/download.js";
import { watchResultArrival } from "./pending-query.js";

/** @param {string} editionUrl the URL of this edition's directory */
export function connectSearchBox(editionUrl) {
  const panel = document.querySelector("[data-search]");
  if (!(panel instanceof HTMLElement)) return;
  const input = /** @type {HTMLInputElement} */ (panel.querySelector("input"));
  const { status, resultList, toggle, icon } = querySearchElements(panel);
  /** @type {Promise<import("./searcher.js").Searcher> | undefined} */
  let searcherPromise;

  async function loadSearcher() {
    const scripts = [FILES["search.js"].name, `${editionUrl}search/index.js`].map(loadScript);
    const [{ createSearcher }, { index }] = /** @type {any[]} */ (await Promise.all(scripts));
    return createSearcher(index, editionUrl);
  }

  const messages = panel.dataset;
  async function updateResults() {
    searcherPromise ??= loadSearcher();
    try {
      const items = (await searcherPromise).renderResults(input.value);
      resultList.replaceChildren(...items);
      const countMessage = [messages.none, messages.one][items.length] ?? messages.other;
      status.textContent = `${input.value.trim() ? countMessage : messages.empty}`.replace(
        "#",
        `${items.length}`,
      );
    } catch {
      searcherPromise = undefined;
      status.textContent = `${messages.failed}`;
    }
  }

  // Uses a click, so that Material receives an event and locks or unlocks the page's scrolling.
  const setOpen = (/** @type {boolean} */ isOpen) => toggle.checked !== isOpen && toggle.click();

  icon?.setAttribute("role", "button");
  icon?.setAttribute("aria-label", input.placeholder);
  /** @type {EventTarget | null} */
  let previousFocus = null;
  input.addEventListener("focus", ({ relatedTarget }) => {
    if (!toggle.checked) previousFocus = relatedTarget;
    setOpen(true);
    updateResults();
  });
  input.addEventListener("input", updateResults);
  toggle.addEventListener("change", () => (toggle.checked ? input.focus() : input.blur()));
  const recordResultClick = watchResultArrival((query, anchor) =>
    (searcherPromise ?? loadSearcher()).then(
      ({ revealMatch }) => revealMatch(query, anchor),
      console.warn,
    ),
  );
  resultList.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    const { ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
    if (link && !(ctrlKey || metaKey || shiftKey)) recordResultClick(link, input.value);
    setOpen(false);
    releaseScrollLock();
  });
  input.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await updateResults();
    resultList.querySelector("a")?.click();
  });
  panel.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !panel.contains(relatedTarget)) setOpen(false);
  });
  panel.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") {
      setOpen(false);
      if (previousFocus instanceof HTMLElement) previousFocus.focus({ preventScroll: true });
      previousFocus = null;
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const focusTargets = /** @type {HTMLElement[]} */ ([
      input,
      ...resultList.querySelectorAll("a"),
    ]);
    focusTargets
      .at(
        (focusTargets.indexOf(/** @type {HTMLElement} */ (event.target)) + step) %
          focusTargets.length,
      )
      ?.focus();
  });
  document.addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).closest(
      "input, textarea, [contenteditable]",
    );
    const shortcut = event.ctrlKey || event.metaKey ? "k" : "/";
    if (event.key !== shortcut || isTyping) return;
    event.preventDefault();
    input.select();
    input.focus();
  });
}
