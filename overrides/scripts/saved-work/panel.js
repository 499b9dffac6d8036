// The "Your work" panel at the end of a page: progress, export, import, and the code of removed
// blocks.

import { createButton, createElement, getElement } from "../shared/elements.js";
import { downloadFile } from "../shared/files.js";
import { t } from "../shared/i18n.js";
import { CONTENTS_ID, serializeWorkFile } from "./format.js";
import { createImportControls } from "./import-controls.js";
import { listCodeVersions } from "./merge.js";
import { checkPersistence } from "./persistence.js";
import { countCompletedTasks } from "./progress.js";

/** @typedef {import("./page-work.js").PageWork} PageWork */
/** @typedef {{payloadElement: Element, isFileUrl: boolean, isHomePage: boolean}} PanelOptions */

/** @param {PageWork} work */
function downloadWork(work) {
  const today = new Date().toLocaleDateString("sv"); // the Swedish format is YYYY-MM-DD
  downloadFile(
    `coursebook-work-${today}.json`,
    "application/json",
    serializeWorkFile(work.store.listItems()),
  );
}

/**
 * @param {PageWork} work
 * @param {boolean} isHomePage the home page also lists the work of removed pages
 */
function renderOrphans(work, isHomePage) {
  const orphans = [...work.listOrphans(), ...(isHomePage ? work.listRemovedPageWork() : [])];
  return orphans.map(({ page, id, entry }) =>
    createElement(
      "details",
      { class: "cb-help", ...(page === work.payload.page && { open: "" }) },
      createElement("summary", {}, t("Your code for a block that the author has removed")),
      ...listCodeVersions(entry).map((code) =>
        createElement("pre", { translate: "no" }, createElement("code", { tabindex: "0" }, code)),
      ),
      createElement(
        "div",
        { class: "cb-actions" },
        createButton("discard", t("Delete it"), () => work.discardEntry(page, id)),
      ),
    ),
  );
}

/**
 * @param {PageWork} work
 * @param {PanelOptions} options
 */
export function mountPanel(work, { payloadElement, isFileUrl, isHomePage }) {
  const { store, payload, tasks, graded } = work;
  const [summary, orphans] = [createElement("div"), createElement("div")];
  const reminder = createElement("div", { class: "cb-work-reminder" });
  const { importButton, picker, report, status, offer } = createImportControls(
    work,
    isFileUrl,
    () => updatePanel(),
  );
  const exportButton = createButton("export", t("Export to a file"), () => {
    downloadWork(work);
    work.metadata.updateFields({ exported: Date.now() });
    updatePanel();
  });
  const actions = createElement("div", { class: "cb-actions" }, exportButton, importButton);
  const title = createElement("div", {}, createElement("b", {}, t("Your work")), summary);
  const panel = createElement("section", { class: "cb-work", "aria-label": t("Your work") });
  panel.append(title, actions, picker, report, offer, reminder, orphans);
  payloadElement.before(panel);

  /** @param {import("./format.js").Item[]} items */
  async function showExportReminder(items) {
    const { exported = 0 } = work.metadata.readFields();
    const hasUnexportedWork = items.some(([, , { modified = 1 }]) => modified > exported);
    const hasWritten = Boolean(work.lastChangedId || status.firstChild);
    const isAtRisk = items.length > 0 && !(await checkPersistence(hasWritten));
    const message = t(
      "This browser may delete your work without warning. Export it to keep a copy.",
    );
    reminder.textContent = isAtRisk && hasUnexportedWork && store.isSaving ? message : "";
  }

  const warning = createElement("div", { role: "alert", class: "cb-draft-notice cb-unsaved" });
  const warningText = t(
    "This browser is not saving your work. Export it, at the end of the page, before you leave.",
  );
  warning.append(createElement("span", {}, warningText));
  function updatePanel() {
    const done = countCompletedTasks(store, payload.page, graded);
    const progress = t("{done} of {total} done on this page.", { done, total: graded.length });
    const saved = store.isSaving ? t("Saved in this browser only.") : t("Not saved.");
    const lines = graded.length ? [progress, saved] : [saved];
    summary.replaceChildren(
      ...lines.map((line) => createElement("span", { class: "cb-label" }, line)),
    );
    orphans.replaceChildren(...renderOrphans(work, isHomePage));
    const items = store.listItems().filter(([, id]) => id !== CONTENTS_ID);
    const hasWork = items.some(([page]) => page === payload.page);
    const hasMessage = status.firstChild || offer.firstChild;
    panel.hidden = !(isHomePage || tasks.length || hasWork || hasMessage);
    showExportReminder(items);
    const frame = getElement(work.lastChangedId.split("/")[0])?.querySelector("cb-frame");
    if (store.isSaving) warning.remove();
    else if (warning.parentNode !== frame) frame?.append(warning);
  }
  work.watchEntry(undefined, updatePanel);
  updatePanel();
}
