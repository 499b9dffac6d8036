// Quizzes, cells, edited models and saved work. entries/lazy-loader.js loads it on demand.
import { mountCells } from "../../learning/cell.js";
import { mountModelEditors } from "../../learning/model-editor.js";
import { mountQuiz } from "../../learning/quiz.js";
import { mountSavedTexts } from "../../learning/saved-texts.js";
import { disableShortcutsInside } from "../../material/shortcuts.js";
import { PageWork } from "../../saved-work/page-work.js";
import { mountPanel } from "../../saved-work/panel.js";
import { showProgress } from "../../saved-work/progress.js";
import { WorkStore } from "../../saved-work/store.js";
import { setTranslations } from "../../shared/i18n.js";

/** @type {WorkStore | undefined} */
let store;
/** @param {string} keyPrefix */
function getStore(keyPrefix) {
  store ??= new WorkStore(keyPrefix);
  return store;
}

/**
 * @param {import("../../figures/page-context.js").PageContext} context
 * @param {string} keyPrefix of this book's saved work
 * @param {object} options
 * @param {import("../../saved-work/book-index.js").SerializedIndex} [options.bookIndex]
 * @param {boolean} options.isFileUrl
 * @param {boolean} options.isHomePage
 */
function mountPage(context, keyPrefix, { bookIndex, isFileUrl, isHomePage }) {
  const { payload, payloadElement, pageSignal } = context;
  if (pageSignal.aborted) return undefined;
  setTranslations(payload.messages);
  const work = new PageWork(getStore(keyPrefix), { payload, pageSignal, bookIndex });
  for (const task of work.tasks) {
    disableShortcutsInside(document.getElementById(task.id));
    if (task.kind === "quiz" || task.kind === "guess") mountQuiz(task, work, context);
  }
  mountCells(work, context);
  mountPanel(work, { payloadElement, isFileUrl, isHomePage });
  return {
    toggleEditor: mountModelEditors(work, context),
    saveText: mountSavedTexts(work, context),
  };
}

Object.assign(document.currentScript ?? {}, {
  mountPage,
  /** @type {(editionUrl: string, keyPrefix: string) => void} */
  showProgress: (editionUrl, keyPrefix) => showProgress(getStore(keyPrefix), editionUrl),
});
