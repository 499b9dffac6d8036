// A notice that the author has changed the code that the reader edited, or that earlier versions
// exist.

import { createButton, createElement } from "../shared/elements.js";
import { t } from "../shared/i18n.js";
import { createVersionList } from "./version-list.js";

/**
 * @param {import("../saved-work/draft.js").Draft} draft
 * @param {() => void} onAcceptOriginal replaces the draft with the author's code
 * @param {HTMLElement} focusTarget receives the focus when the pressed button is removed
 */
export function createDraftNotice(draft, onAcceptOriginal, focusTarget) {
  const notice = createElement("div", { class: "cb-draft-notice", role: "status" });
  /** @type {(name: string, label: string, action: () => void) => HTMLElement} */
  const createChoiceButton = (name, label, action) =>
    createButton(name, label, () => {
      focusTarget.focus({ preventScroll: true });
      action();
    });
  const childrenByState = {
    outdated: [
      createElement("span", {}, t("The author has changed this code since you edited it.")),
      createChoiceButton("take", t("Take the new version"), onAcceptOriginal),
      createChoiceButton("keep", t("Keep mine"), () => draft.keepEdit()),
    ],
    replaced: [
      createChoiceButton("back", t("Bring back my earlier version"), () => draft.restoreVersion()),
    ],
    none: [],
  };
  const versionList = createVersionList({
    getTitle: (count) => t("Your other versions: {count}", { count }),
    onRestore: (code) => draft.restoreVersion(code),
    onDelete: (code) => draft.deleteVersion(code),
    focusTarget: focusTarget,
  });
  function updateNotice() {
    const { history } = draft;
    const state = draft.isOutdated ? "outdated" : history.length ? "replaced" : "none";
    if (notice.dataset.state !== state) notice.replaceChildren(...childrenByState[state]);
    notice.dataset.state = state;
    // In the "replaced" state, the "back" button and the list's summary form one split button.
    versionList.setVersions(history);
    if (versionList.element.hidden) versionList.element.remove();
    else if (!versionList.element.parentNode) notice.append(versionList.element);
  }
  draft.watchCode(updateNotice);
  updateNotice();
  return notice;
}
