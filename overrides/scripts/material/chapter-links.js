// The links to chapters in Material's primary navigation.

export function listChapterLinks() {
  const links = document.querySelectorAll(".md-nav--primary a.md-nav__link");
  return /** @type {HTMLAnchorElement[]} */ (
    [...links].filter((link) => !link.closest(".md-nav--secondary"))
  );
}

/**
 * @param {HTMLAnchorElement} link one of listChapterLinks()
 * @param {Element} badge
 */
export function appendChapterBadge(link, badge) {
  link.append(badge);
  // On a phone, the current chapter is shown as a label that opens its table of contents.
  const label = link.parentElement?.querySelector(':scope > label[for="__toc"] .md-ellipsis');
  label?.after(badge.cloneNode(true));
}
