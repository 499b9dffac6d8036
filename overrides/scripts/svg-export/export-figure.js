// Exports a figure as an SVG file of shapes and text, for slide and drawing programs. They cannot
// show HTML inside an SVG, so each box is converted to shapes at its rendered position.
import { downloadFile } from "../shared/files.js";
import {
  clipShapes,
  createBoxShapes,
  createOutlineShapes,
  getPolygonPoints,
} from "./box-shapes.js";
import { expandContent } from "./expand-content.js";
import { createImage, embedImages, getContentBox } from "./svg-images.js";
import {
  cloneSvgWithStyles,
  createSvgElement,
  createTextLine,
  createTextLines,
  getBoxAttributes,
  getPaintAttributes,
} from "./svg-parts.js";

const MARGIN = 8;
// XML 1.0 cannot represent these, even as character references.
const INVALID_XML_CHARACTERS = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const EXCLUDED_SELECTOR =
  ".cb-foot, .cb-tip, .cb-unseen, [type=radio], details:not([open]), option";

/**
 * Convert a line, arrowhead or symbol that CSS generates. A pseudo-element cannot be measured, so a
 * temporary element with the same style is measured instead.
 * @param {Element} element
 * @param {string} pseudo "::before" or "::after"
 */
function convertPseudoElement(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const content = /^"(.*?)"/.exec(style.content)?.[1];
  if (content === undefined || style.position !== "absolute") return [];
  const clone = document.createElement("cb-ornament");
  for (const name of style) clone.style.setProperty(name, style.getPropertyValue(name));
  const box = element.appendChild(clone).getBoundingClientRect();
  const textLines = createTextLines(clone.appendChild(new Text(content)), style);
  clone.remove();
  const points = getPolygonPoints(style, box);
  if (!points) return [...createBoxShapes(style, box), ...textLines];
  return [
    createSvgElement("polygon", { points, ...getPaintAttributes("fill", style.backgroundColor) }),
  ];
}

/**
 * @param {HTMLInputElement} control
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
function convertControl(control, style, box) {
  const getFill = (/** @type {string} */ name) =>
    getPaintAttributes("fill", style.getPropertyValue(name));
  const cy = box.y + box.height / 2;
  if (control.type === "checkbox") {
    const cx = control.checked ? box.right - 12 : box.x + 12;
    return [createSvgElement("circle", { cx, cy, r: 9, ...getFill("--cb-paper") })];
  }
  if (control.type === "range") {
    const [low, high, value] = [control.min, control.max, control.value].map(Number);
    const cx = box.x + 8 + ((box.width - 16) * (value - low)) / (high - low);
    const track = {
      ...getBoxAttributes(box),
      y: cy - 2,
      height: 4,
      rx: 2,
      ...getFill("--cb-edge"),
    };
    return [
      createSvgElement("rect", track),
      createSvgElement("circle", { cx, cy, r: 8, ...getFill("--cb-blue") }),
    ];
  }
  const displayText = control.querySelector(":checked")?.textContent ?? control.value;
  return [createTextLine(style, displayText, new DOMRect(box.x + 9, cy - 10, 0, 20))];
}

/** @param {Element} parent */
function listChildrenInPaintOrder(parent) {
  const getZIndex = (/** @type {Node} */ node) =>
    (node instanceof Element && Number(getComputedStyle(node).zIndex)) || 0;
  return [...parent.childNodes].sort((a, b) => getZIndex(a) - getZIndex(b));
}

/**
 * @param {Element} element
 * @returns {Element[]}
 */
function convertElement(element) {
  const style = getComputedStyle(element);
  if (
    element.matches(EXCLUDED_SELECTOR) ||
    style.display === "none" ||
    style.visibility !== "visible"
  )
    return [];
  const box = element.getBoundingClientRect();
  const backgroundShapes = element.matches("cb-frame")
    ? []
    : [...element.getClientRects()].flatMap((rect) => [...createBoxShapes(style, rect)]);
  if (element instanceof SVGSVGElement) return [...backgroundShapes, cloneSvgWithStyles(element)];
  const isControl = element.matches("input, select");
  /** @type {Element[]} */
  const childShapes = isControl
    ? convertControl(/** @type {HTMLInputElement} */ (element), style, box)
    : listChildrenInPaintOrder(element).flatMap((node) => {
        if (node instanceof Text) return createTextLines(node, style);
        return node instanceof Element ? convertElement(node) : [];
      });
  if (element instanceof HTMLImageElement && element.naturalWidth) {
    childShapes.push(createImage(element.currentSrc, getContentBox(style, box), style.objectFit));
  }
  const backgroundUrl = /^url\("(.*?)"\)$/.exec(style.backgroundImage)?.[1];
  if (backgroundUrl) childShapes.unshift(createImage(backgroundUrl, box, style.backgroundSize));
  childShapes.unshift(...convertPseudoElement(element, "::before"));
  childShapes.push(...convertPseudoElement(element, "::after"));
  const isClipped = style.overflowX !== "visible" && style.display !== "contents";
  const effects = {
    opacity: style.opacity,
    filter: style.filter === "none" ? undefined : style.filter,
  };
  const content = isClipped
    ? clipShapes(createSvgElement("rect", getBoxAttributes(box)), childShapes)
    : childShapes;
  // An outline is painted over the content.
  if (style.outlineStyle !== "none" && !element.matches(":focus, cb-frame")) {
    content.push(...createOutlineShapes(style, box));
  }
  const hasNoEffects = effects.opacity === "1" && !effects.filter;
  const shapes = hasNoEffects
    ? [...backgroundShapes, ...content]
    : [createSvgElement("g", effects, ...backgroundShapes, ...content)];
  const points = getPolygonPoints(style, box);
  return points ? clipShapes(createSvgElement("polygon", { points }), shapes) : shapes;
}

/** @param {HTMLElement} figure */
export async function downloadSvg(figure) {
  // The figure is measured without its toolbar, and without a slide's zoom.
  const article = /** @type {HTMLElement} */ (figure.closest("article") ?? figure);
  const { zoom } = article.style;
  article.style.zoom = "";
  figure.classList.add("cb-as-picture");
  const restoreContent = expandContent(figure);
  const { x, y, width, height } = figure.getBoundingClientRect();
  const frame = new DOMRect(x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN);
  const paper = getPaintAttributes("fill", getComputedStyle(figure).getPropertyValue("--cb-paper"));
  const picture = createSvgElement(
    "svg",
    {
      width: frame.width,
      height: frame.height,
      viewBox: Object.values(getBoxAttributes(frame)).join(" "),
    },
    createSvgElement("title", {}, figure.querySelector(".cb-title")?.textContent ?? ""),
    createSvgElement("rect", { ...getBoxAttributes(frame), ...paper }),
    ...convertElement(figure),
  );
  restoreContent();
  figure.classList.remove("cb-as-picture");
  article.style.zoom = zoom;
  await embedImages(picture);
  const xml = new XMLSerializer().serializeToString(picture);
  downloadFile(`${figure.id}.svg`, "image/svg+xml", xml.replace(INVALID_XML_CHARACTERS, "\ufffd"));
}
