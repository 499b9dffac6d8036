// Shows each chapter's progress beside its link in the navigation.
import { appendChapterBadge, listChapterLinks } from "../material/chapter-links.js";
import { createElement } from "../shared/elements.js";
import { CONTENTS_ID } from "./format.js";

/**
 * Count the completed tasks among `graded`. A prediction counts whether it is right or wrong.
 * @param {import("./store.js").WorkStore} store
 * @param {string} page
 * @param {string[]} graded
 */
export function countCompletedTasks(store, page, graded) {
  const entries = graded.map((id) => store.getEntry(page, id));
  return entries.filter(
    (entry) => entry?.result === "pass" || (entry?.kind === "guess" && entry.result === "fail"),
  ).length;
}

/**
 * Return a key that is equal for a chapter's source path and its URL, with or without directory
 * URLs.
 * @param {string} path
 */
const normalizePagePath = (path) =>
  path.replace(/\.(md|html)$/, "").replace(/(^|\/)(index|README)$|\/$/, "");

/**
 * @param {import("./store.js").WorkStore} store
 * @param {string} editionUrl the URL of this edition's directory
 */
export function showProgress(store, editionUrl) {
  const contents = store.listItems().filter(([, id]) => id === CONTENTS_ID);
  const pages = new Map(
    contents.map(([page, , entry]) => [normalizePagePath(page), { page, ...entry }]),
  );
  for (const ring of document.querySelectorAll(".cb-done")) ring.remove();
  for (const link of listChapterLinks()) {
    const { href } = link;
    if (!href.startsWith(editionUrl)) continue;
    const path = decodeURIComponent(href.slice(editionUrl.length).split(/[#?]/)[0]);
    const { page = "", graded = [] } = pages.get(normalizePagePath(path)) ?? {};
    const done = countCompletedTasks(store, page, graded);
    if (!done) continue;
    const ring = createElement("span", { class: "cb-done" }, `${done}/${graded.length}`);
    ring.style.setProperty("--done", `${done / graded.length}`);
    ring.toggleAttribute("data-complete", done === graded.length);
    appendChapterBadge(link, ring);
  }
}
