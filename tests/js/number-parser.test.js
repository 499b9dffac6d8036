import assert from "node:assert/strict";
import { test } from "node:test";
import { isWithinTolerance, parseNumber } from "../../overrides/scripts/learning/number-parser.js";

test("parser accepts grouped digits, decimal commas, fractions and full-width digits", () => {
  const cases = { "1,200": 1200, "1 200.5": 1200.5, "0,5": 0.5, "−1e3": -1000, "3/4": 0.75 };
  Object.assign(cases, { "-1 1/2": -1.5, "1½": 1.5, "１２。５": 12.5, "≈ 7": 7 });
  for (const [input, expected] of Object.entries(cases)) {
    assert.equal(parseNumber(input), expected, input);
  }
});

test("parser rejects text that is not one finite number", () => {
  for (const input of ["", "ten", "5²", "1/0", "1/2/3", "1.2.3", "5 kg"]) {
    assert.equal(parseNumber(input), undefined, input);
  }
});

test("parser converts a percentage when the answer is a proportion", () => {
  assert.equal(parseNumber("25%", { answer: 0.25 }), 0.25);
});

test("isWithinTolerance allows only for floating-point error", () => {
  assert.equal(isWithinTolerance(0.4, 0.3, 0.1), true);
  assert.equal(isWithinTolerance(0.4001, 0.3, 0.1), false);
});
