// On a first visit, Material stores the system's color scheme as if the reader had chosen it, and
// keeps it. This makes the page follow the system, unless the reader has selected the other scheme.
import { BOOK_ID } from "../shared/site-config.js";

const STORAGE_KEY = `coursebook-mode-chosen ${BOOK_ID}`;

/** @param {(storage: Storage) => unknown} operation */
function accessStorage(operation) {
  try {
    return operation(localStorage);
  } catch {
    return undefined;
  }
}

export function followSystemColorScheme() {
  const options = ["light", "dark"].map((mode) =>
    document.querySelector(`input[data-md-color-media="(prefers-color-scheme: ${mode})"]`),
  );
  const hasAutomaticPalette = document.querySelector(
    '[data-md-color-media="(prefers-color-scheme)"]',
  );
  if (hasAutomaticPalette || options.includes(null)) return;
  const darkModeQuery = matchMedia("(prefers-color-scheme: dark)");
  const getSystemOption = () =>
    /** @type {HTMLInputElement} */ (options[Number(darkModeQuery.matches)]);

  getSystemOption().form?.addEventListener("change", ({ target }) =>
    accessStorage((storage) =>
      target === getSystemOption()
        ? storage.removeItem(STORAGE_KEY)
        : storage.setItem(STORAGE_KEY, "yes"),
    ),
  );
  function applySystemScheme() {
    const isApplied = document.body.dataset.mdColorMedia === getSystemOption().dataset.mdColorMedia;
    if (!isApplied && !accessStorage((storage) => storage.getItem(STORAGE_KEY)))
      getSystemOption().click();
  }
  darkModeQuery.addEventListener("change", applySystemScheme);
  applySystemScheme();
}
