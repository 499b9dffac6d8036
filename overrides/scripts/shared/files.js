import { createElement } from "./elements.js";

/**
 * Download `text` as a file.
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function downloadFile(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  createElement("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
