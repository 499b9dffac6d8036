// Skips the styling of off-screen content until the first paint. On a return visit it does so until
// Python is ready, which then waits only for the main thread, and the theme restyles the page
// several times. A page that may open scrolled down is excluded: it needs the real heights.
import { isReturnVisit } from "./page-info.js";

const MAX_DELAY_MS = 1000;

const [navigationEntry] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (!location.hash && navigationEntry && navigationEntry.type === "navigate") {
  const { classList } = document.documentElement;
  const enableStyles = () => classList.remove("cb-arriving");
  classList.add("cb-arriving");
  setTimeout(enableStyles, MAX_DELAY_MS);
  const entryTypes = [isReturnVisit() ? "mark" : "paint"];
  new PerformanceObserver(enableStyles).observe({ entryTypes });
}
