import assert from "node:assert/strict";
import { test } from "node:test";
import { StateHistory, serializeState } from "../../overrides/scripts/figures/state.js";

const createHistory = () => new StateHistory({ size: 1, unit: "kg" }, ["log"]);

test("serializeState ignores the order of keys", () => {
  assert.equal(serializeState({ a: 1, b: 2 }), serializeState({ b: 2, a: 1 }));
});

test("state omits a value that equals its initial value", () => {
  const history = createHistory();
  history.applyChange({ name: "size", value: 2 });
  history.applyChange({ name: "size", value: "1" });
  assert.deepEqual(history.state, {});
});

test("undo reverts all changes of one gesture", () => {
  const [history, gesture] = [createHistory(), {}];
  for (const value of [2, 3]) history.applyChange({ name: "size", value, gesture });
  history.endGesture();
  for (const value of [4, 5]) history.applyChange({ name: "size", value, gesture });
  history.undoChange();
  assert.deepEqual(history.state, { size: 3 });
});

test("undo removes the last action of a log when the stack is empty", () => {
  const history = createHistory();
  history.state = { log: ["apple", "pear"].map((value) => ["add", value]) };
  history.undoChange();
  assert.deepEqual(history.state, { log: [["add", "apple"]] });
  history.undoChange();
  assert.deepEqual([history.state, history.canUndo], [{}, false]);
});

test("undo stack holds at most 200 states", () => {
  const history = createHistory();
  for (let size = 1; size <= 250; size++) history.pushState({ size });
  while (history.canUndo) history.undoChange();
  assert.deepEqual(history.state, { size: 50 });
});

test("revertToState discards the undo steps after that state", () => {
  const [history, validState] = [createHistory(), { size: 2 }];
  for (const state of [validState, { size: 3 }, { size: 99 }]) history.pushState(state);
  history.revertToState(validState);
  history.undoChange();
  assert.deepEqual([history.state, history.canUndo], [{}, false]);
});

test("predictedState has the slider's next value and the other controls' values", () => {
  const history = createHistory();
  history.applyChange({ name: "unit", value: "lb" });
  history.applyChange({ name: "size", value: 2, predictedValue: 3 });
  assert.deepEqual(history.predictedState, { unit: "lb", size: 3 });
});
