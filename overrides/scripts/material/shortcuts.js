// Limits Material's single-key shortcuts, which change the page or open the search panel.

const SHORTCUT_KEYS = new Set("npsf,./");

/**
 * Disable the shortcuts if `--cb-single-keys` is "off". Dictation and accidental presses trigger
 * them, and a reader cannot turn them off (WCAG 2.1.4). A site with its own styles keeps them.
 */
export function disableSingleKeyShortcuts() {
  document.documentElement.addEventListener("keydown", (event) => {
    if (!SHORTCUT_KEYS.has(event.key) || event.ctrlKey || event.metaKey) return;
    const setting = getComputedStyle(document.body).getPropertyValue("--cb-single-keys");
    if (setting.trim() === "off") event.stopPropagation();
  });
}

/**
 * Disable the shortcuts inside `block`. Material handles them even on a slider or a button.
 * @param {HTMLElement | null} block
 */
export function disableShortcutsInside(block) {
  block?.addEventListener("keydown", (event) => {
    if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  });
}
