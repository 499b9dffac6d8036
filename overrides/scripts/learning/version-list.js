// A collapsed list of saved versions of code or text, each with buttons to restore or delete it.

import { createButton, createElement } from "../shared/elements.js";
import { t } from "../shared/i18n.js";

/**
 * @param {object} options
 * @param {(count: number) => string} options.getTitle
 * @param {(version: string) => void} options.onRestore
 * @param {(version: string) => void} options.onDelete
 * @param {HTMLElement} options.focusTarget receives the focus when the pressed button is removed
 */
export function createVersionList({ getTitle, onRestore, onDelete, focusTarget }) {
  const summary = createElement("summary");
  const details = createElement("details", { class: "cb-help cb-versions", hidden: "" }, summary);
  /** @type {string[]} */
  let shownVersions = [];

  /** @param {string} version */
  function createRow(version) {
    /** @param {(version: string) => void} action */
    const createHandler = (action) => () => {
      focusTarget.focus({ preventScroll: true });
      action(version);
    };
    const deleteButton = createButton(
      "delete-version",
      t("Delete this version"),
      createHandler(onDelete),
    );
    deleteButton.classList.add("cb-text-button");
    return createElement(
      "div",
      {},
      createElement("pre", { translate: "no" }, createElement("code", { tabindex: "0" }, version)),
      createElement(
        "div",
        { class: "cb-actions" },
        createButton("restore-version", t("Use this version"), createHandler(onRestore)),
        deleteButton,
      ),
    );
  }

  /** @param {string[]} versions */
  function setVersions(versions) {
    const isUnchanged =
      versions.length === shownVersions.length &&
      versions.every((version, index) => version === shownVersions[index]);
    if (isUnchanged) return;
    shownVersions = versions;
    // In a split button, CSS shows `data-count` in place of the title.
    summary.dataset.count = `${versions.length}`;
    const title = getTitle(versions.length);
    summary.setAttribute("aria-label", title);
    summary.replaceChildren(createElement("span", {}, title));
    details.replaceChildren(summary, ...versions.map(createRow));
    details.hidden = versions.length === 0;
  }
  return { element: details, setVersions };
}
