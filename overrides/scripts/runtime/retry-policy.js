// The one policy that decides whether a failed start or request is tried again without the reader.
// Verifying the cache on every visit would be slow, so corruption is looked for only after a
// failure that it could explain.

/**
 * Why an attempt failed. "error-response" is a response whose `status` is "error".
 * @typedef {import("./errors.js").ErrorReason | "error-response"} FailureReason
 */
/**
 * - "report": pass the failure to the caller.
 * - "restart": try again in a new worker.
 * - "verify-cache": restart if a cached asset proves to be corrupt, and otherwise report.
 * @typedef {"report" | "restart" | "verify-cache"} Recovery
 */

// A cached boot, a normal start with cached assets, and a start with downloaded assets.
export const MAX_ATTEMPTS = 3;

/**
 * Whether a corrupt asset of the correct size could cause this failure.
 * @param {FailureReason} reason
 */
export const isPossibleCorruption = (reason) =>
  ["crashed", "timeout", "outdated", "error-response"].includes(reason);

/**
 * @param {object} failure
 * @param {FailureReason} failure.reason
 * @param {import("./worker-lifecycle.js").WorkerState} failure.state the state after the failure
 * @param {number} failure.attemptCount includes the attempt that failed
 * @returns {Recovery}
 */
export function chooseRecovery({ reason, state, attemptCount }) {
  if (!isPossibleCorruption(reason) || attemptCount >= MAX_ATTEMPTS) return "report";
  // The policy has already been applied to the start that this request waited for.
  if (state === "failed") return "report";
  // A cached boot also fails on a cache miss. A normal start succeeds, or finds the real cause.
  if (state === "unconfirmed" || state === "aborted") return "restart";
  return "verify-cache";
}
