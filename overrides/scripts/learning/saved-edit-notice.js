// Shows that a figure has a saved edit. CSS hides it while the edit runs or the editor is open.

import { createButton, createElement, getElement, queryElement } from "../shared/elements.js";
import { t } from "../shared/i18n.js";

/**
 * @param {import("../shared/protocol.js").FigureSpec} spec
 * @param {import("../saved-work/page-work.js").PageWork} work
 * @param {() => unknown} runEdit
 */
export function mountSavedEditNotice(spec, work, runEdit) {
  const files = work.listModelFiles(spec);
  const notice = createElement(
    "div",
    { class: "cb-saved-edit" },
    createElement(
      "span",
      {},
      t("You have a saved edit of this model. The figure shows the original."),
    ),
    createButton("run-edit", t("Run my edit"), runEdit),
  );
  function updateNotice() {
    const hasEdit = files.some(({ id, source }) => (work.getEntry(id)?.code ?? source) !== source);
    if (!hasEdit) notice.remove();
    else if (!notice.isConnected)
      queryElement(getElement(spec.figure.id), ".cb-foot").append(notice);
  }
  for (const { id } of files) work.watchEntry(id, updateNotice);
  updateNotice();
}
