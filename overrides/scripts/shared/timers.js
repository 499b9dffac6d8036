/** @type {(ms?: number) => Promise<undefined>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let lastInputTime = -Infinity;

/** Start to record the time of the reader's last input, for waitUntilIdle. Call it once. */
export function trackInputTime() {
  const recordInputTime = () => (lastInputTime = performance.now());
  for (const type of ["pointerdown", "input", "click"]) {
    addEventListener(type, recordInputTime, { capture: true, passive: true });
  }
}

/**
 * Resolve once there has been no input for `idleMs`, so that background work delays no figure.
 * @param {number} idleMs
 */
export async function waitUntilIdle(idleMs) {
  const getRemainingMs = () => lastInputTime + idleMs - performance.now();
  while (getRemainingMs() > 0) await sleep(getRemainingMs());
}
