import { copyText } from "../shared/clipboard.js";
import { t } from "../shared/i18n.js";
import { createStateFragment } from "./persistence.js";

/**
 * Return a link to one figure in its current state. It includes no other group's state.
 * @param {import("./group.js").FigureGroup} group
 * @param {import("./view.js").FigureView} view
 */
export async function createFigureLink(group, view) {
  const state = group.getOriginalControlState();
  const fragment = await createStateFragment({ [group.id]: state }, view.element.id);
  return location.href.split("#")[0] + fragment;
}

/**
 * Return a link to the element `targetId`, which includes its state if it is a figure. A link to a
 * figure uncovers it, so a covered figure is represented by its question.
 * @param {import("./page-context.js").PageContext} context
 * @param {string} targetId
 */
export async function createAnchorLink({ payload, figures }, targetId) {
  const isCovered = document.getElementById(targetId)?.hasAttribute("data-covered");
  const question = payload.tasks?.find(({ reveals }) => isCovered && reveals === targetId);
  const id = question?.id ?? targetId;
  const figure = figures.findFigure(id);
  return figure
    ? createFigureLink(figure.group, figure.view)
    : new URL(`#${id}`, location.href).href;
}

/**
 * @param {import("./group.js").FigureGroup} group
 * @param {import("./view.js").FigureView} view
 */
export async function shareFigure(group, view) {
  const link = await createFigureLink(group, view);
  const linkInput = /** @type {HTMLInputElement} */ (view.queryElement(".cb-link"));
  Object.assign(linkInput, { value: link, hidden: false });
  const wasCopied = await copyText(link, linkInput);
  const message = wasCopied
    ? t("Link copied. It holds this figure’s settings and any text typed into it.")
    : t("Copy this link. It holds this figure’s settings and any text typed into it.");
  if (view.renderer.isEdited) {
    const warning = t("{message} Your edit is left out: the link opens the original model.", {
      message,
    });
    view.showNotice(warning, { isWarning: true });
  } else view.showNotice(message);
  linkInput.hidden = false;
}
