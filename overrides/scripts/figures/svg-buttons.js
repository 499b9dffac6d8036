// SVG has no button element, so `pick` renders a group with role="button", which needs keyboard
// handling.

export const SVG_BUTTON = "svg [role=button][name]";

/** @param {KeyboardEvent} event */
export function clickSvgButtonOnKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (!["Enter", " "].includes(event.key) || !target.matches(SVG_BUTTON)) return;
  event.preventDefault();
  if (!event.repeat) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}
