// Morphs a figure's DOM to new HTML, without interrupting input that is in progress.
import { Idiomorph } from "idiomorph";

const INPUT_SELECTOR = "input, select, textarea";
const INPUT_STATE_ATTRIBUTES = new Set(["value", "checked", "selected"]);

/** @type {WeakSet<EventTarget>} */
const composingInputs = new WeakSet();

/** Start to track IME composition, so that a render does not interrupt it. Call it once. */
export function trackComposition() {
  document.addEventListener(
    "compositionstart",
    ({ target }) => target && composingInputs.add(target),
  );
  document.addEventListener(
    "compositionend",
    ({ target }) => target && composingInputs.delete(target),
  );
}

/**
 * Whether to leave the value of `input` unchanged. For example, "1.0" must not be rewritten as "1"
 * while the reader is typing "1.05".
 * @param {Element} input
 * @param {Element} newNode
 */
function isBeingTyped(input, newNode) {
  if (input.matches("[data-draft], [data-rejected]") || composingInputs.has(input)) return true;
  if (input !== document.activeElement || !input.matches("[type=number]")) return false;
  const typedValue = /** @type {HTMLInputElement} */ (input).valueAsNumber;
  return Number.isNaN(typedValue) || typedValue === Number(newNode.getAttribute("value"));
}

/**
 * @param {HTMLElement} body
 * @param {string} html
 * @param {boolean} isCurrent false if the controls have changed since `html` was requested
 */
export function patchBody(body, html, isCurrent) {
  const template = document.createElement("template");
  template.innerHTML = html;
  Idiomorph.morph(body, [...template.content.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed(/** @type {Node} */ oldNode, /** @type {Node} */ newNode) {
        if (!(oldNode instanceof Element && newNode instanceof Element)) return true;
        if (oldNode.matches(INPUT_SELECTOR)) return !isBeingTyped(oldNode, newNode);
        return !oldNode.isEqualNode(newNode) || oldNode.querySelector(INPUT_SELECTOR) !== null;
      },
      beforeAttributeUpdated(/** @type {string} */ name) {
        return name !== "open" && (isCurrent || !INPUT_STATE_ATTRIBUTES.has(name));
      },
    },
  });
}
