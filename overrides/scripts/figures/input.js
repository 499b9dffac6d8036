// Converts the DOM events of the kit's controls to ControlChange objects.
import { isComposingKey } from "../shared/keys.js";
import { clickSvgButtonOnKey, SVG_BUTTON } from "./svg-buttons.js";

/**
 * @typedef {object} ControlChange
 * @property {string} name
 * @property {unknown} value
 * @property {string} [log] the key of the action log to which the change is appended
 * @property {Element} [gesture] the control, while it is being dragged or typed in
 * @property {unknown} [predictedValue] the value after one more step, if a slider moved by one step
 */

/** @param {HTMLInputElement} input */
function readInputValue(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.dataset.stops) return JSON.parse(input.dataset.stops)[input.valueAsNumber];
  if (input.type !== "range" && input.type !== "number") return input.value;
  return Number.isNaN(input.valueAsNumber) ? null : input.valueAsNumber;
}

/** @param {HTMLInputElement} input whose `defaultValue` is the last rendered value */
function predictNextValue(input) {
  if (input.type !== "range") return undefined;
  const steps = Math.round((input.valueAsNumber - +input.defaultValue) / Number(input.step || 1));
  if (Math.abs(steps) !== 1) return undefined;
  const clone = /** @type {HTMLInputElement} */ (input.cloneNode());
  clone.stepUp(steps);
  return clone.value === input.value ? undefined : readInputValue(clone);
}

/** @param {Element} entry a text input with its submit button */
const queryDraftInput = (entry) =>
  /** @type {HTMLInputElement} */ (entry.querySelector("[data-draft]"));

/**
 * @param {HTMLButtonElement} button
 * @param {Record<string, unknown>} initialValues
 */
function readButtonValue(button, initialValues) {
  if ("submit" in button.dataset) return queryDraftInput(button.parentElement ?? button).value;
  if (button.dataset.value) return JSON.parse(button.dataset.value);
  return parsePickValue(button.name, button.value, initialValues);
}

/** @type {(name: string, value: string, initialValues: Record<string, unknown>) => string | number} */
const parsePickValue = (name, value, initialValues) =>
  typeof initialValues[name] === "number" && /^-?[\d.]+$/.test(value) ? Number(value) : value;

/**
 * @param {HTMLElement} body the element that holds the HTML from Python
 * @param {Record<string, unknown>} initialValues
 * @param {{onChange: (change: ControlChange) => void, onGestureEnd: () => void}} listeners
 */
export function listenToControls(body, initialValues, { onChange, onGestureEnd }) {
  /** @param {Event} event */
  function handleInput(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (!input.name || "draft" in input.dataset) return;
    if (/** @type {InputEvent} */ (event).isComposing) return;
    const value = readInputValue(input);
    // An empty number input is incomplete, not invalid, until it loses the focus.
    if (value === null && event.type === "input") return;
    const isContinuous = !input.matches("select, [type=checkbox], [type=radio]");
    const gesture = isContinuous ? input : undefined;
    onChange({
      name: input.name,
      value,
      log: input.dataset.log,
      gesture,
      predictedValue: predictNextValue(input),
    });
  }
  body.addEventListener("input", handleInput);
  body.addEventListener("compositionend", handleInput);
  body.addEventListener("change", (event) => {
    if (readInputValue(/** @type {HTMLInputElement} */ (event.target)) === null) handleInput(event);
    onGestureEnd();
  });

  body.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button[name]");
    if (!(button instanceof HTMLButtonElement)) return;
    if (button.matches("[data-value][aria-pressed=true]")) return; // the selected preset
    const value = readButtonValue(button, initialValues);
    if ("submit" in button.dataset) {
      const draft = queryDraftInput(button.parentElement ?? button);
      if (!draft.value.trim()) return draft.focus();
      draft.dataset.sent = draft.value;
    }
    onChange({ name: button.name, value, log: button.dataset.log });
  });

  body.addEventListener("keydown", clickSvgButtonOnKey);
  body.addEventListener("click", (event) => {
    const pick = /** @type {Element} */ (event.target).closest(SVG_BUTTON);
    if (!(pick instanceof SVGElement) || pick.hasAttribute("disabled")) return;
    const name = `${pick.getAttribute("name")}`;
    const value = parsePickValue(name, `${pick.getAttribute("value")}`, initialValues);
    onChange({ name, value, log: pick.dataset.log });
  });

  body.addEventListener("keydown", (event) => {
    const input = /** @type {HTMLElement} */ (event.target);
    if (event.key !== "Enter" || isComposingKey(event)) return;
    if (input.matches("input[data-draft]"))
      input.closest(".cb-entry")?.querySelector("button")?.click();
  });
}

/**
 * Mark the text and number inputs in `names` as rejected. A render preserves their values.
 * @param {HTMLElement} body
 * @param {string[]} names
 */
export function markRejectedInputs(body, names) {
  for (const input of body.querySelectorAll("textarea, [type=text], [type=number]")) {
    if (!names.includes(input.getAttribute("name") ?? "")) continue;
    input.setAttribute("data-rejected", "");
    input.setAttribute("aria-invalid", "true");
  }
}

/**
 * @param {HTMLElement} body
 * @param {string} [name] the control to unmark; all of them if omitted
 */
export function unmarkRejectedInputs(body, name) {
  for (const input of body.querySelectorAll("[data-rejected]")) {
    if (name !== undefined && input.getAttribute("name") !== name) continue;
    input.removeAttribute("data-rejected");
    input.removeAttribute("aria-invalid");
  }
}

/**
 * Clear the submitted draft inputs if `wasAccepted`. A rejected text stays, to be corrected.
 * @param {HTMLElement} body
 * @param {boolean} wasAccepted
 */
export function resolveSubmittedDrafts(body, wasAccepted) {
  for (const element of body.querySelectorAll("[data-sent]")) {
    const draft = /** @type {HTMLInputElement} */ (element);
    if (wasAccepted && draft.value === draft.dataset.sent) draft.value = "";
    delete draft.dataset.sent;
  }
}
