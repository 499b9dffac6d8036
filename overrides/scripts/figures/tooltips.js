// Shows a mark's `data-tip` on hover, on a tap, and by the arrow keys inside `[data-marks]`.

/** @param {HTMLElement} figure */
export function mountTooltips(figure) {
  const tooltip = Object.assign(document.createElement("div"), {
    className: "cb-tip",
    hidden: true,
  });
  tooltip.setAttribute("role", "status");
  figure.append(tooltip);
  /** @type {Element | null | undefined} */
  let activeMark;

  /** @param {Element | null | undefined} mark */
  function showTooltip(mark) {
    activeMark = mark;
    tooltip.hidden = !mark;
    if (!mark) return;
    tooltip.textContent = mark.getAttribute("data-tip");
    const [markRect, figureRect] = [mark.getBoundingClientRect(), figure.getBoundingClientRect()];
    tooltip.style.left = "0";
    const zoom = figureRect.width / figure.offsetWidth; // not 1 in a presentation
    const centeredLeft =
      (markRect.left + markRect.width / 2 - figureRect.left) / zoom - tooltip.offsetWidth / 2;
    tooltip.style.left = `${Math.max(0, Math.min(centeredLeft, figure.offsetWidth - tooltip.offsetWidth))}px`;
    tooltip.style.top = `${(markRect.top - figureRect.top) / zoom - tooltip.offsetHeight - 6}px`;
  }

  /** @param {Event} event */
  const showTargetTooltip = ({ target }) =>
    showTooltip(/** @type {Element} */ (target).closest("[data-tip]"));
  figure.addEventListener("pointerover", showTargetTooltip);
  figure.addEventListener("click", showTargetTooltip);
  figure.addEventListener("focusout", () => showTooltip(null));
  figure.addEventListener(
    "pointerleave",
    (event) => event.pointerType === "mouse" && showTooltip(null),
  );
  figure.addEventListener("focusin", ({ target }) => {
    const focused = /** @type {Element} */ (target);
    if (!focused.matches(":focus-visible")) return;
    const firstMark = focused.matches("[data-marks]") && focused.querySelector("[data-tip]");
    showTooltip(firstMark || focused.closest("[data-tip]"));
  });
  figure.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return showTooltip(null);
    const container = /** @type {Element} */ (event.target);
    if (!container.matches("[data-marks]")) return;
    const marks = [...container.querySelectorAll("[data-tip]")];
    const index = activeMark ? marks.indexOf(activeMark) : -1;
    const targetIndex = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      Home: 0,
      End: marks.length - 1,
    }[event.key];
    if (targetIndex === undefined) return;
    event.preventDefault();
    showTooltip(marks[targetIndex] ?? activeMark);
  });
}
