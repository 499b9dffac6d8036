/**
 * Copy text, also on plain HTTP, where there is no clipboard API.
 * @param {string} text
 * @param {HTMLInputElement | HTMLTextAreaElement} input a visible element that contains `text`
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyText(text, input) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    input.select();
    return document.execCommand("copy");
  }
}
