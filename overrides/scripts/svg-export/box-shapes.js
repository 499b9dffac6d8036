// Converts the CSS background, borders and outline of one box to SVG shapes.
import { createSvgElement, getBoxAttributes, getPaintAttributes } from "./svg-parts.js";

let definitionCount = 0;

/**
 * @param {string} tag "pattern" or "clipPath"
 * @param {Record<string, string | number>} attributes
 * @param {Element} content
 * @returns {[Element, string]} its definition, and a reference to it
 */
function createDefinition(tag, attributes, content) {
  const id = `${tag}${++definitionCount}`;
  return [createSvgElement(tag, { id, ...attributes }, content), `url(#${id})`];
}

/**
 * @param {Element} outline
 * @param {Element[]} shapes
 */
export function clipShapes(outline, shapes) {
  const [clip, reference] = createDefinition("clipPath", {}, outline);
  return [clip, createSvgElement("g", { "clip-path": reference }, ...shapes)];
}

/**
 * Return an SVG pattern for the CSS stripes or dots of a bar, and the rectangle that it fills.
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
function createTexture(style, box) {
  const hue = style.getPropertyValue("--hue") || style.color;
  const [slant, stripe, pitch] = Object.entries({ slant: 135, stripe: 2, pitch: 5 }).map(
    ([name, defaultValue]) =>
      Number.parseFloat(style.getPropertyValue(`--${name}`)) || defaultValue,
  );
  const isDotted = style.backgroundImage.startsWith("radial");
  const d = isDotted ? "M0 0h5v5H0zM1.3 2.5a1.2 1.2 0 1 0 0-.01z" : `M0 0h${stripe}v${pitch}H0z`;
  const tile = {
    width: pitch,
    height: pitch,
    patternUnits: "userSpaceOnUse",
    patternTransform: `rotate(${isDotted ? 0 : slant - 90})`,
  };
  const shape = createSvgElement("path", {
    d,
    "fill-rule": "evenodd",
    ...getPaintAttributes("fill", hue),
  });
  const [pattern, fill] = createDefinition("pattern", tile, shape);
  return [
    pattern,
    createSvgElement("rect", {
      ...getBoxAttributes(box),
      fill,
      ...getPaintAttributes("stroke", hue),
    }),
  ];
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {string} edge such as "border-top"
 */
function getStrokeAttributes(style, edge) {
  const [width, kind, color] = ["width", "style", "color"].map((property) =>
    style.getPropertyValue(`${edge}-${property}`),
  );
  const dashes = kind === "solid" ? undefined : "4 3";
  const stroke = { "stroke-width": Number.parseFloat(width), "stroke-dasharray": dashes };
  return kind === "none"
    ? undefined
    : { fill: "none", ...stroke, ...getPaintAttributes("stroke", color) };
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
export function* createBoxShapes(style, box) {
  const rx = Math.min(
    Number.parseFloat(style.borderTopLeftRadius) *
      (style.borderTopLeftRadius.endsWith("%") ? 99 : 1),
    box.height / 2,
  );
  const background = getPaintAttributes("fill", style.backgroundColor);
  if (background.fill !== "none")
    yield createSvgElement("rect", { ...getBoxAttributes(box), rx, ...background });
  // A switch's knob is one dot that does not repeat.
  const isTiled = style.backgroundRepeat !== "no-repeat";
  if (isTiled && /^(repeating|radial)/.test(style.backgroundImage))
    yield* createTexture(style, box);
  const { left, top, right, bottom } = box;
  const sides = {
    top: `M${left} ${top}H${right}`,
    right: `M${right} ${top}V${bottom}`,
    bottom: `M${left} ${bottom}H${right}`,
    left: `M${left} ${top}V${bottom}`,
  };
  const strokes = Object.keys(sides).map((side) => getStrokeAttributes(style, `border-${side}`));
  const isUniform = new Set(strokes.map((item) => JSON.stringify(item))).size === 1;
  if (isUniform && strokes[0])
    yield createSvgElement("rect", { ...getBoxAttributes(box), rx, ...strokes[0] });
  const [, ring, width] = /^(.*) 0px 0px 0px ([\d.]+)px inset$/.exec(style.boxShadow) ?? [];
  if (ring) {
    const stroke = { "stroke-width": width, ...getPaintAttributes("stroke", ring) };
    yield createSvgElement("rect", { ...getBoxAttributes(box), rx, fill: "none", ...stroke });
  }
  for (const [side, d] of isUniform ? [] : Object.values(sides).entries()) {
    if (strokes[side]) yield createSvgElement("path", { d, ...strokes[side] });
  }
}

/**
 * Yield the outline, preceded by the box shadow that separates it from what it overlaps.
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
export function* createOutlineShapes(style, { x, y, width, height }) {
  const getExpandedBox = (/** @type {number} */ margin) =>
    getBoxAttributes(new DOMRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin));
  const [, halo, spread] = /^(.*) 0px 0px 0px ([\d.]+)px$/.exec(style.boxShadow) ?? [];
  if (halo) {
    const stroke = { "stroke-width": spread, ...getPaintAttributes("stroke", halo) };
    yield createSvgElement("rect", {
      ...getExpandedBox(Number(spread) / 2),
      fill: "none",
      ...stroke,
    });
  }
  const [offset, thickness] = [style.outlineOffset, style.outlineWidth].map(Number.parseFloat);
  yield createSvgElement("rect", {
    ...getExpandedBox(offset + thickness / 2),
    rx: 2,
    ...getStrokeAttributes(style, "outline"),
  });
}

/**
 * Return the points of a `clip-path` polygon, or undefined if the box has none.
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
export function getPolygonPoints({ clipPath }, box) {
  if (!clipPath.startsWith("polygon")) return undefined;
  const lengths = clipPath.match(/calc\([^)]*\)|-?[\d.]+(%|px)/g) ?? [];
  const points = lengths.map((length, index) => {
    const [start, size] = index % 2 ? [box.y, box.height] : [box.x, box.width];
    const terms = [...length.replace("- ", "-").matchAll(/(-?[\d.]+)(%|px)/g)];
    const px = terms.map(([, amount, unit]) => Number(amount) * (unit === "%" ? size / 100 : 1));
    return px.reduce((sum, item) => sum + item, start);
  });
  return points.join(" ");
}
