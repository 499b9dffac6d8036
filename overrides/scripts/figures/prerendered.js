// The HTML that the build rendered for the states that a first input is likely to select. It is
// most of a page's data, and is not needed if Python starts quickly, so it is decoded on demand.
import { decodePayload } from "../shared/encoding.js";
import { serializeState } from "./state.js";

/** @type {WeakMap<Element, import("../shared/protocol.js").PrerenderedStates>} */
const decodedStates = new WeakMap();

/**
 * Return the prerendered [state, HTML] pairs by figure id. The result is cached.
 * @param {HTMLElement} payloadElement
 */
export function decodePrerenderedStates(payloadElement) {
  if (!decodedStates.has(payloadElement)) {
    decodedStates.set(payloadElement, decodePayload(`${payloadElement.dataset.moves}`));
  }
  return decodedStates.get(payloadElement) ?? {};
}

/**
 * @param {HTMLElement} payloadElement
 * @param {string} figureId
 * @param {string} stateKey a result of serializeState
 */
export function findPrerenderedHtml(payloadElement, figureId, stateKey) {
  const states = decodePrerenderedStates(payloadElement)[figureId];
  return states.find(([state]) => serializeState(state) === stateKey)?.[1];
}
