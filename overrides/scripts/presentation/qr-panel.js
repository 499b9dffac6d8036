// A QR code that opens the slide's figure, in its current state, on a student's phone.
import { renderSVG } from "uqr";

/**
 * Return `link`, or its published equivalent if it is a loopback or file URL, which a phone cannot
 * open.
 * @param {string} link
 * @returns {string | undefined}
 */
function getReachableUrl(link) {
  const isLocal = (/** @type {URL} */ { protocol, hostname }) =>
    protocol === "file:" || /^(localhost|127\.|\[::1\])/.test(hostname);
  if (!isLocal(new URL(link))) return link;
  const canonicalUrl = document.querySelector("link[rel=canonical]")?.getAttribute("href");
  return canonicalUrl && !isLocal(new URL(canonicalUrl))
    ? canonicalUrl + new URL(link).hash
    : undefined;
}

/**
 * @param {HTMLElement} panel
 * @param {string} link
 * @param {typeof import("../shared/i18n.js").t} t
 */
export function renderQrCode(panel, link, t) {
  const url = getReachableUrl(link);
  const note = document.createElement("p");
  panel.replaceChildren();
  panel.dataset.link = url ?? "";
  note.textContent = t(
    "Phones cannot reach this address. Start the classroom server, and open the book at the address that it shows.",
  );
  if (url) {
    try {
      panel.innerHTML = renderSVG(url, { border: 3, ecc: "L" });
      note.textContent = t("Scan to open this on your own device.");
    } catch {
      note.textContent = t("This figure holds too much for a QR code. Reset it, or copy its link.");
    }
  }
  panel.append(note);
}
