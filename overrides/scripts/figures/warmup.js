// While the page is idle, Python renders the likely first states of the figures near the viewport.
// That fills their caches, and lets the browser optimize the code, before the first input.
import { waitUntilIdle } from "../shared/timers.js";
import { SPECULATIVE_RENDER } from "./renderer.js";

/** @typedef {import("./view.js").FigureView} FigureView */
/** @typedef {import("./page-context.js").PageContext} PageContext */

const MIN_IDLE_MS = 300;
const MAX_WARMUP_MS = 1000;

/** @type {(view: FigureView, context: PageContext) => Promise<void>} */
async function warmUpFigure(view, { payload, python, pageSignal }) {
  const { figure } = view.spec;
  for (let [stateIndex, totalMs] = [0, 0]; totalMs < MAX_WARMUP_MS; stateIndex++) {
    await waitUntilIdle(MIN_IDLE_MS);
    if (pageSignal.aborted || view.element.dataset.status !== "live") return;
    const startTime = performance.now();
    /** @type {import("../shared/protocol.js").WarmupRequest} */
    const request = {
      op: "warm_up",
      figure,
      language: payload.language,
      transition_index: stateIndex,
    };
    const response = await python.call(request, payload.dependencies, {
      timeoutMs: SPECULATIVE_RENDER.timeoutMs,
    });
    const durationMs = performance.now() - startTime;
    if (
      response.status !== "ok" ||
      !response.is_rendered ||
      durationMs > SPECULATIVE_RENDER.maxDurationMs
    )
      return;
    totalMs += durationMs;
  }
}

/**
 * Warm up each of `views` when it comes within one viewport height. Call it once they are live.
 * @type {(views: FigureView[], context: PageContext) => void}
 */
export function scheduleWarmup(views, context) {
  let queue = Promise.resolve();
  const observer = new IntersectionObserver(
    (entries) => {
      for (const view of views) {
        if (!entries.some((entry) => entry.isIntersecting && entry.target === view.element))
          continue;
        observer.unobserve(view.element);
        // The reader did not request these renders, so their errors are not reported.
        queue = queue.then(() => warmUpFigure(view, context)).catch(() => {});
      }
    },
    { rootMargin: "100% 0px" },
  );
  for (const view of views) observer.observe(view.element);
  context.pageSignal.addEventListener("abort", () => observer.disconnect());
}
