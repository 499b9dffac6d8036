// Creates a page's figure groups, and connects them to their controls, to links and to storage.
import { disableShortcutsInside } from "../material/shortcuts.js";
import { preloadSnapshot } from "../runtime/snapshot-preload.js";
import { t } from "../shared/i18n.js";
import { sleep } from "../shared/timers.js";
import { FigureGroup } from "./group.js";
import { listenToControls } from "./input.js";
import { consumeStateLink, loadStates, saveStates } from "./persistence.js";
import { decodePrerenderedStates } from "./prerendered.js";
import { shareFigure } from "./share.js";
import { mountTooltips } from "./tooltips.js";
import { scheduleWarmup } from "./warmup.js";

/** @typedef {import("./page-context.js").PageContext} PageContext */

const SAVE_DEBOUNCE_MS = 150;
const STATUS_POLL_INTERVAL_MS = 50;

/**
 * @param {FigureGroup} group
 * @param {import("./view.js").FigureView} view
 */
function connectView(group, view) {
  listenToControls(view.body, group.history.initialValues, {
    onChange: (change) =>
      group.applyAction(view, (history) => history.applyChange(change), change.name),
    onGestureEnd: () => group.history.endGesture(),
  });
  const { python, figures } = group.context;
  /** @type {Record<string, () => unknown>} */
  const handlersByButtonName = {
    undo: () => group.applyAction(view, (history) => history.undoChange()),
    reset: () => group.applyAction(view, (history) => history.pushState({})),
    share: () => shareFigure(group, view),
    retry: () => {
      python.retry();
      for (const pageGroup of figures.groups) pageGroup.retryRender();
    },
  };
  for (const [name, handler] of Object.entries(handlersByButtonName)) {
    view.queryElement(`.cb-foot button[name="${name}"]`)?.addEventListener("click", handler);
  }
  disableShortcutsInside(view.element);
  mountTooltips(view.element);
}

/**
 * Restore the states in `fragment`, if it is a state link. An invalid link resets every figure.
 * @param {import("./registry.js").FigureRegistry} figures
 * @param {string} fragment
 */
async function applyStateLink(figures, fragment) {
  const link = await consumeStateLink(fragment);
  if (!link) return;
  if (link === "corrupt" || !Object.keys(link.figures).every((id) => figures.findGroup(id))) {
    const [firstView] = figures.views;
    const message = t("This link is damaged, so the figures show their starting state.");
    firstView.showNotice(message, { isWarning: true });
    firstView.queryElement(".cb-notice").scrollIntoView({ block: "center" });
    for (const group of figures.groups) group.resetState();
    return;
  }
  for (const [id, state] of Object.entries(link.figures))
    figures.findGroup(id)?.restoreState(state);
  figures.findFigure(link.at)?.view.element.scrollIntoView();
}

/**
 * Return a function that schedules a write of all states. Leaving the page flushes the write.
 * @param {PageContext} context
 */
function createSaveScheduler({ payload, figures, pageSignal }) {
  let timer = 0;
  function flushStates() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    if (saveStates(payload.page, figures.getChangedStates())) return;
    const message = t("This browser is not saving anything, so a reload will reset the figure.");
    for (const { activeView, history } of figures.groups) {
      const hasNotice = activeView.queryElement(".cb-notice").textContent;
      if (history.canUndo && !hasNotice) activeView.showNotice(message);
    }
  }
  window.addEventListener("pagehide", flushStates, { signal: pageSignal });
  pageSignal.addEventListener("abort", flushStates);
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(flushStates, SAVE_DEBOUNCE_MS);
  };
}

/** @param {PageContext} context */
function connectProgressBars({ payloadElement, pageSignal, runtime: { progressListeners } }) {
  const bars = [...document.querySelectorAll("progress.cb-progress")];
  /** @param {number} fraction */
  function showProgress(fraction) {
    // Python is still downloading, so an input is likely to need a prerendered state.
    decodePrerenderedStates(payloadElement);
    const value = fraction.toFixed(2);
    for (const bar of bars) {
      if (bar.getAttribute("value") !== value) bar.setAttribute("value", value);
    }
  }
  progressListeners.add(showProgress);
  pageSignal.addEventListener("abort", () => progressListeners.delete(showProgress));
}

/**
 * Fill `context.figures` and render the figures. Once they are live, start the background work.
 * @param {PageContext} context
 * @param {() => void} replayEarlyInput called when the controls have their listeners
 */
export async function mountFigures(context, replayEarlyInput) {
  const { payload, python, figures, pageSignal } = context;
  if (!payload.groups.length) return;
  const storedStates = loadStates(payload.page);
  const scheduleSave = createSaveScheduler(context);
  figures.groups.push(
    ...payload.groups.map((spec) => new FigureGroup(spec, context, scheduleSave)),
  );
  for (const group of figures.groups) {
    if (storedStates[group.id]) group.restoreState(storedStates[group.id]);
    for (const view of group.views) connectView(group, view);
  }
  replayEarlyInput();
  connectProgressBars(context);

  /** @param {string} fragment */
  async function openFragment(fragment) {
    await applyStateLink(figures, fragment);
    if (!pageSignal.aborted) for (const group of figures.groups) group.refreshViews();
  }
  window.addEventListener("hashchange", () => openFragment(location.hash), { signal: pageSignal });
  await openFragment(context.initialFragment);

  const hasStarted = await python.start().then(Boolean, () => false);
  const hasStaticView = () =>
    figures.views.some((view) => view.element.dataset.status === "static");
  do await sleep(STATUS_POLL_INTERVAL_MS);
  while (hasStarted && hasStaticView() && !pageSignal.aborted);
  if (!hasStarted || pageSignal.aborted) return;
  scheduleWarmup(figures.views, context);
  await preloadSnapshot(context);
}
