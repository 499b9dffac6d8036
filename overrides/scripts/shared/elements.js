/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function createElement(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onClick
 */
export function createButton(name, label, onClick) {
  const element = createElement("button", { type: "button", name }, label);
  element.addEventListener("click", onClick);
  return /** @type {HTMLButtonElement} */ (element);
}

/**
 * Return the first match of `selector`, which the build must always render.
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const queryElement = (parent, selector) =>
  /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {string} id */
export const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Element} target
 * @param {string} name
 * @param {string | undefined} value
 */
export function setOrRemoveAttribute(target, name, value) {
  if (value === undefined) target.removeAttribute(name);
  else target.setAttribute(name, value);
}
