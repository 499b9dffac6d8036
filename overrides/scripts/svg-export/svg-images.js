// Converts a figure's images to <image> elements, and embeds their data in the SVG file.
import { createSvgElement, getBoxAttributes } from "./svg-parts.js";

const XLINK_NAMESPACE = "http://www.w3.org/1999/xlink";
/** @type {Record<string, string>} `preserveAspectRatio` by `object-fit` or `background-size` */
const ASPECT_RATIOS = {
  contain: "xMidYMid meet",
  "scale-down": "xMidYMid meet",
  cover: "xMidYMid slice",
};

/**
 * @param {string} href
 * @param {DOMRect} box
 * @param {string} fit a value of `object-fit` or `background-size`
 */
export function createImage(href, box, fit) {
  return createSvgElement("image", {
    href,
    ...getBoxAttributes(box),
    preserveAspectRatio: ASPECT_RATIOS[fit] ?? "none",
  });
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} borderBox
 */
export function getContentBox(style, { x, y, width, height }) {
  const getLength = (/** @type {string} */ name) => Number.parseFloat(style.getPropertyValue(name));
  const [top, right, bottom, left] = ["top", "right", "bottom", "left"].map(
    (side) => getLength(`border-${side}-width`) + getLength(`padding-${side}`),
  );
  return new DOMRect(x + left, y + top, width - left - right, height - top - bottom);
}

/** @param {string} url */
async function fetchDataUrl(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} returned status ${response.status}`);
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }));
  return `${reader.result}`;
}

/**
 * Replaces each image's URL with a data URL. An image that the browser forbids scripts to read,
 * from `file:` or another origin, keeps its absolute URL.
 * @param {Element} picture
 */
export async function embedImages(picture) {
  const embedImage = async (/** @type {SVGImageElement} */ image) => {
    const url = new URL(image.href.baseVal, document.baseURI).href;
    const href = await fetchDataUrl(url).catch(() => url);
    image.removeAttribute("href");
    // SVG 1.1 renderers read only `xlink:href`.
    image.setAttributeNS(XLINK_NAMESPACE, "xlink:href", href);
  };
  await Promise.all([...picture.querySelectorAll("image")].map(embedImage));
}
