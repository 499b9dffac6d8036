import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseRecovery, MAX_ATTEMPTS } from "../../overrides/scripts/runtime/retry-policy.js";

const CORRUPTION_REASONS = ["crashed", "timeout", "outdated", "error-response"];
const DOWNLOAD_REASONS = ["unserved", "missing", "unreachable", "stalled", "damaged"];
const RECOVERY_BY_STATE = {
  idle: "verify-cache",
  starting: "verify-cache",
  ready: "verify-cache",
  unconfirmed: "restart",
  aborted: "restart",
  failed: "report",
};

for (const [state, expected] of Object.entries(RECOVERY_BY_STATE)) {
  test(`chooseRecovery returns "${expected}" for possible corruption in "${state}"`, () => {
    for (const reason of CORRUPTION_REASONS) {
      assert.equal(chooseRecovery({ reason, state, attemptCount: 1 }), expected, reason);
    }
  });

  test(`chooseRecovery reports other failures and the last attempt in "${state}"`, () => {
    for (const reason of [...DOWNLOAD_REASONS, "unsupported", "stopped"]) {
      assert.equal(chooseRecovery({ reason, state, attemptCount: 1 }), "report", reason);
    }
    assert.equal(
      chooseRecovery({ reason: "crashed", state, attemptCount: MAX_ATTEMPTS }),
      "report",
    );
  });
}
