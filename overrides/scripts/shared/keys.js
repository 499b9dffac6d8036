/**
 * Whether the key belongs to an input method. Safari ends a composition before its Enter arrives,
 * and marks that key 229.
 * @param {KeyboardEvent} event
 */
export const isComposingKey = (event) => event.isComposing || event.keyCode === 229;
