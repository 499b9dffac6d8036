// A group's state, which holds the differences from the initial values, and its undo history.

/** @typedef {import("../shared/protocol.js").State} State */
/** @typedef {import("./input.js").ControlChange} ControlChange */

const MAX_UNDO_STEPS = 200;

/**
 * Serialize `state` so that the result does not depend on the order of its keys.
 * @param {State} state
 */
export const serializeState = (state) =>
  JSON.stringify(Object.entries(state).sort(([a], [b]) => (a < b ? -1 : 1)));

/** @type {(a: unknown, b: unknown) => boolean} An author may give an option's id as a number. */
const isSameValue = (a, b) =>
  typeof a === "object" || typeof b === "object"
    ? JSON.stringify(a) === JSON.stringify(b)
    : `${a}` === `${b}`;

export class StateHistory {
  /** @type {State} */
  state = {};
  /** @type {State | undefined} The state after one more step of the slider that moved. */
  predictedState;
  /** @type {State[]} */
  #undoStack = [];
  /** @type {unknown} */
  #gesture;

  /**
   * @param {State} initialValues
   * @param {string[]} logs the keys that hold action logs
   */
  constructor(initialValues, logs) {
    this.initialValues = initialValues;
    this.logs = logs;
  }

  /** @param {ControlChange} change */
  applyChange(change) {
    const { gesture, predictedValue } = change;
    // A drag or a sequence of keystrokes is one undo step: each change replaces the previous one.
    if (gesture && gesture === this.#gesture) this.state = this.#undoStack.pop() ?? this.state;
    const predictedState =
      predictedValue === undefined
        ? undefined
        : this.#getStateAfter({ ...change, value: predictedValue });
    this.pushState(this.#getStateAfter(change));
    this.predictedState = predictedState;
    this.#gesture = gesture;
  }

  /** @param {ControlChange} change */
  #getStateAfter({ name, value, log }) {
    const nextState = { ...this.state };
    if (log) nextState[log] = [...(nextState[log] ?? []), [name, value]];
    else if (isSameValue(value, this.initialValues[name])) delete nextState[name];
    else nextState[name] = value;
    return nextState;
  }

  endGesture() {
    this.#gesture = undefined;
  }

  /** @param {State} state */
  pushState(state) {
    this.#undoStack.push(this.state);
    this.#undoStack.splice(0, this.#undoStack.length - MAX_UNDO_STEPS);
    this.state = state;
    this.endGesture();
  }

  /** @param {State} state a state that preceded the current one, which failed to render */
  revertToState(state) {
    const index = this.#undoStack.lastIndexOf(state);
    if (index >= 0) this.#undoStack.length = index;
    this.state = state;
    this.endGesture();
  }

  get canUndo() {
    return this.#undoStack.length > 0 || this.logs.some((log) => this.state[log]);
  }

  /** Undo one step. After a reload the stack is empty, so the last action of a log is removed. */
  undoChange() {
    this.endGesture();
    const previousState = this.#undoStack.pop();
    const log = this.logs.find((name) => this.state[name]);
    if (previousState) this.state = previousState;
    else if (log) {
      const { [log]: actions, ...otherValues } = this.state;
      this.state =
        actions.length > 1 ? { ...otherValues, [log]: actions.slice(0, -1) } : otherValues;
    }
  }
}
