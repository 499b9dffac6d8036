// Material opens every <details> for printing. Answers, hints and those in figures keep their
// state. Material may handle `beforeprint` first, so the state is tracked by `toggle`, which fires
// in a later task.

const DETAILS_SELECTOR = "cb-frame details, details.hint, details.solution";

export function preserveDetailsStateInPrint() {
  const openDetails = new WeakSet(document.querySelectorAll("details[open]"));
  /** @param {Event} event */
  function recordToggle(event) {
    const details = /** @type {Element} */ (event.target);
    if (details.hasAttribute("open")) openDetails.add(details);
    else openDetails.delete(details);
  }
  document.addEventListener("toggle", recordToggle, true);
  window.addEventListener("beforeprint", () => {
    for (const details of document.querySelectorAll(DETAILS_SELECTOR)) {
      details.classList.toggle("cb-was-closed", !openDetails.has(details));
    }
  });
}
