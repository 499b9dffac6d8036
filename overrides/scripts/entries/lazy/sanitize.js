// Sanitizes the HTML from user code, which may have been imported from another person's file.
// The result runs no script, requests nothing outside the book, and restyles nothing around it.
import DOMPurify from "dompurify";
import { hasForbiddenCssUrl, isBookImageUrl } from "../../shared/image-urls.js";
import { ROOT_URL } from "../../shared/site-config.js";

const OPTIONS = {
  FORBID_TAGS: ["style", "form", "feImage", "audio", "video", "source", "track"],
  FORBID_ATTR: ["srcset", "background", "poster"],
  ADD_ATTR: ["form"],
  SANITIZE_DOM: false, // it would remove the `name` of a control called "title" or "length"
};
const IMAGE_TAGS = ["img", "image"];
const IMAGE_URL_ATTRIBUTES = ["src", "href", "xlink:href"];

/** @param {string} url */
const isAllowedUrl = (url) => isBookImageUrl(url, document.baseURI, ROOT_URL);

/** @type {(element: Element, name: string, value: string) => boolean} */
function isAllowedAttribute(element, name, value) {
  if (IMAGE_TAGS.includes(element.localName)) {
    if (IMAGE_URL_ATTRIBUTES.includes(name)) return isAllowedUrl(value);
    if (name === "name") return false; // a named image would shadow a property of `document`
  }
  if (name === "src" || (name === "style" && /\\|image-set/i.test(value))) return false;
  return name === "value" || !hasForbiddenCssUrl(value, isAllowedUrl);
}

DOMPurify.addHook("uponSanitizeAttribute", (element, attribute) => {
  if (!isAllowedAttribute(element, attribute.attrName, attribute.attrValue)) {
    attribute.keepAttr = false;
  }
});
DOMPurify.addHook("afterSanitizeAttributes", (element) => {
  if (!IMAGE_TAGS.includes(element.localName)) return;
  if (!IMAGE_URL_ATTRIBUTES.some((name) => element.hasAttribute(name))) element.remove();
});

Object.assign(document.currentScript ?? {}, {
  sanitizeHtml: (/** @type {string} */ html) => DOMPurify.sanitize(html, OPTIONS),
});
