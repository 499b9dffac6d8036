// The import part of the "Your work" panel: the file picker, the report and undo.

import { createButton, createElement } from "../shared/elements.js";
import { t } from "../shared/i18n.js";
import { parseWorkFile } from "./format.js";
import { Importer } from "./importer.js";
import { findRenamedBook } from "./renamed-book.js";

/**
 * @param {string} name of the imported file or book
 * @param {import("./importer.js").ImportReport} report
 * @returns {string[]} sentences
 */
function describeImport(name, report) {
  const { resultCount, codeCount, versionCount, outdatedCount, unmatchedCount } = report;
  const isRestored = resultCount + codeCount + versionCount > 0;
  return [
    isRestored ? t("Imported {name}.", { name }) : t("Nothing was restored from {name}.", { name }),
    resultCount && t("Results restored: {count}.", { count: resultCount }),
    codeCount && t("Code and texts restored: {count}.", { count: codeCount }),
    versionCount &&
      t("Blocks that kept your version and gained another: {count}.", { count: versionCount }),
    outdatedCount &&
      t("Results for questions that have since changed: {count}.", { count: outdatedCount }),
    unmatchedCount &&
      t("Items that match no block in this book, kept for export: {count}.", {
        count: unmatchedCount,
      }),
    !isRestored && !outdatedCount && !unmatchedCount && t("It has nothing that you lack."),
  ].filter((sentence) => typeof sentence === "string");
}

/**
 * @param {import("./page-work.js").PageWork} work
 * @param {boolean} isFileUrl whether the book was opened from file://
 * @param {() => void} onChange called after an import, an undo or a declined offer
 */
export function createImportControls(work, isFileUrl, onChange) {
  const importer = new Importer(work);
  const status = createElement("div", { role: "status", class: "cb-work-status" });
  const offer = createElement("div", { class: "cb-work-offer" });
  const fileInput = /** @type {HTMLInputElement} */ (
    createElement("input", { type: "file", accept: ".json,application/json", hidden: "" })
  );
  const importButton = createButton("import", t("Import a file"), () => fileInput.click());
  const undoButton = createButton("undo-import", t("Undo the import"), () => {
    const count = importer.undoLastImport();
    if (!importer.canUndo) importButton.focus();
    const keptMessages = count
      ? [t("Blocks that you changed since, and kept: {count}.", { count })]
      : [];
    showStatus([t("The import was undone."), ...keptMessages]);
  });
  undoButton.classList.add("cb-text-button");
  undoButton.hidden = !importer.canUndo;
  const report = createElement(
    "div",
    { class: "cb-actions cb-work-report" },
    undoButton,
    status,
    // Shown while `status` is empty, because Undo is still available after a reload.
    createElement("span", {}, t("You imported work in this tab.")),
  );

  /** @param {string[]} sentences */
  function showStatus(sentences) {
    status.replaceChildren(
      ...sentences.map((sentence) => createElement("div", {}, `${sentence} `)),
    );
    undoButton.hidden = !importer.canUndo;
  }

  /** @param {File} file */
  async function importFile(file) {
    const items = parseWorkFile(await file.text().catch(() => ""));
    const { name } = file;
    if (items === "newer") {
      return [t("{name} comes from a newer version of this book. Nothing was changed.", { name })];
    }
    if (items === "corrupt") {
      return [t("{name} is damaged, or is not exported work. Nothing was changed.", { name })];
    }
    return describeImport(name, importer.importItems(items));
  }
  fileInput.addEventListener("change", async () => {
    const file = fileInput.files?.[0];
    if (file) showStatus(await importFile(file));
    fileInput.value = "";
    onChange();
  });

  /** @param {NonNullable<ReturnType<typeof findRenamedBook>>} book */
  function offerRenamedBook({ bookName: name, items, isVerified }) {
    /** @param {boolean} shouldImport */
    function resolveOffer(shouldImport) {
      const handledBooks = [work.metadata.readFields().handledBooks ?? [], name].flat();
      work.metadata.updateFields({ handledBooks });
      offer.replaceChildren();
      if (shouldImport) showStatus(describeImport(name, importer.importItems(items)));
    }
    // On a host, equal content at two paths can be two courses, so only the reader can decide.
    if (isFileUrl && isVerified && !work.store.listItems().length) return resolveOffer(true);
    /** @param {boolean} shouldImport */
    const createHandler = (shouldImport) => () => {
      importButton.focus();
      resolveOffer(shouldImport);
      onChange();
    };
    const question = t("This browser has work for the same blocks, saved under “{name}”.", {
      name,
    });
    offer.append(
      createElement(
        "div",
        { class: "cb-draft-notice", "data-state": "outdated" },
        createElement("span", {}, question),
        createButton("accept", t("Copy it here"), createHandler(true)),
        createButton("decline", t("Keep it separate"), createHandler(false)),
      ),
    );
  }
  const renamedBook = findRenamedBook(work);
  if (renamedBook) offerRenamedBook(renamedBook);

  return { importButton, picker: fileInput, report, status, offer };
}
