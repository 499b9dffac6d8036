// On a slow connection a figure is visible before the page's payload has arrived. Input in that
// interval is buffered, and replayed when the figure has its listeners.

/**
 * Start to buffer the click and input events of figure controls.
 * @returns {() => void} stops buffering and replays the events
 */
export function bufferEarlyInput() {
  /** @type {Event[]} */
  const events = [];
  const controller = new AbortController();
  /** @param {Event} event */
  function bufferEvent(event) {
    const control = /** @type {Element} */ (event.target).closest?.(
      "[data-widget] .cb-body [name]",
    );
    if (!control || (event.type === "click") !== control.matches("button, [role=button]")) return;
    control.closest("[data-widget]")?.setAttribute("aria-busy", "true");
    events.push(event);
  }
  for (const type of ["click", "input"]) {
    document.addEventListener(type, bufferEvent, { signal: controller.signal });
  }
  return () => {
    controller.abort();
    for (const { type, target } of events.splice(0)) {
      target?.dispatchEvent(new Event(type, { bubbles: true }));
    }
  };
}
