// The status banner for offline saving and updates, at the bottom of the viewport.
import { createButton, createElement } from "../shared/elements.js";

/** @type {HTMLElement | undefined} */
let banner;

/**
 * Show the banner, replacing its previous content.
 * @param {"saving" | "ready" | "failed" | "updated"} state
 * @param {string} text
 * @param {string} closeLabel
 * @param {{label: string, onClick: () => unknown}} [action] an additional button
 * @returns {HTMLProgressElement} the progress bar, which is visible only in the "saving" state
 */
export function showBanner(state, text, closeLabel, action) {
  banner ??= createElement("div", { class: "cb-banner", role: "status" });
  banner.dataset.state = state;
  document.body.append(banner);
  const progressBar = /** @type {HTMLProgressElement} */ (
    createElement("progress", { "aria-label": text })
  );
  banner.replaceChildren(
    createElement("p", {}, text),
    ...(action ? [createButton("act", action.label, action.onClick)] : []),
    createButton("close", closeLabel, () => banner?.remove()),
    ...(state === "saving" ? [progressBar] : []),
  );
  return progressBar;
}
