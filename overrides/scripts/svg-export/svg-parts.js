// Converts laid-out text, colors and inline SVG to standalone SVG elements, in viewport
// coordinates.

const XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace";
const PAINT_PROPERTIES = ["fill", "stroke", "stop-color"];
const PRESENTATION_PROPERTIES =
  `fill-opacity stroke-opacity stroke-width stroke-dasharray stroke-linejoin
  stroke-linecap opacity paint-order vector-effect font-size font-weight text-anchor
  dominant-baseline display visibility stroke-dashoffset fill-rule font-style stop-opacity`.split(
    /\s+/,
  );

/**
 * @param {string} tag
 * @param {Record<string, string | number | undefined>} attributes
 * @param {(Node | string)[]} children
 */
export function createSvgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    const rounded = typeof value === "number" ? Number(value.toFixed(2)) : value;
    if (value !== undefined) element.setAttribute(name, `${rounded}`);
  }
  element.append(...children);
  return element;
}

/** @type {CanvasRenderingContext2D | undefined} Converts CSS colors to RGBA. */
let canvas;

/**
 * Return a hex color and a separate opacity, the only form that drawing programs support.
 * @param {string} role "fill" or "stroke"
 * @param {string} color any CSS colour
 */
export function getPaintAttributes(role, color) {
  canvas ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
  const hex = `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`;
  return {
    [role]: alpha ? hex : "none",
    [`${role}-opacity`]: alpha % 255 ? alpha / 255 : undefined,
  };
}

/** @param {DOMRect} box */
export const getBoxAttributes = ({ x, y, width, height }) => ({ x, y, width, height });

/**
 * @param {CSSStyleDeclaration} style
 * @param {string} content
 * @param {DOMRect} box of the line
 * @param {number} [textLength] keeps the layout where the font is missing
 */
export function createTextLine(style, content, box, textLength) {
  const size = Number.parseFloat(style.fontSize);
  const font = {
    "font-size": size,
    "font-weight": style.fontWeight,
    "font-family": style.fontFamily,
    "font-style": style.fontStyle === "normal" ? undefined : style.fontStyle,
  };
  const decoration = style.textDecorationLine === "none" ? undefined : style.textDecorationLine;
  const position = { x: box.x, y: box.y + box.height / 2 + size * 0.35, textLength };
  const attributes = {
    ...font,
    ...getPaintAttributes("fill", style.color),
    "text-decoration": decoration,
  };
  const text = createSvgElement("text", { ...position, ...attributes }, content);
  if (content.includes("  ")) text.setAttributeNS(XML_NAMESPACE, "xml:space", "preserve");
  return text;
}

/**
 * Splits a run of text where the browser wrapped it. A binary search finds the end of each line,
 * because measuring every character of a long text takes quadratic time.
 * @param {Text} node
 * @param {string} run a substring of `node.data`
 * @param {number} offset the index of `run` in `node.data`
 */
function* measureLines(node, run, offset) {
  const characters = [...run.matchAll(/\S/gu)];
  const range = document.createRange();
  const selectCharacters = (/** @type {number} */ first, /** @type {number} */ last) => {
    range.setStart(node, offset + characters[first].index);
    range.setEnd(node, offset + characters[last].index + characters[last][0].length);
    return [...range.getClientRects()];
  };
  for (let first = 0, last = 0; first < characters.length; first = ++last) {
    const firstBox = selectCharacters(first, first).at(-1);
    if (!firstBox) continue;
    const isOnLine = (/** @type {DOMRect | undefined} */ box) =>
      box && Math.abs(box.y - firstBox.y) < box.height / 2;
    for (let limit = characters.length - 1; last < limit;) {
      const middle = Math.ceil((last + limit) / 2);
      if (isOnLine(selectCharacters(middle, middle).at(-1))) last = middle;
      else limit = middle - 1;
    }
    const boxes = [firstBox, ...selectCharacters(first, last).filter(isOnLine)];
    const left = Math.min(...boxes.map((box) => box.left));
    const right = Math.max(...boxes.map((box) => box.right));
    yield { text: `${range}`, box: new DOMRect(left, firstBox.y, right - left, firstBox.height) };
  }
}

/**
 * Return one <text> for each line into which the browser wrapped `node`.
 * @param {Text} node
 * @param {CSSStyleDeclaration} style
 */
export function createTextLines(node, style) {
  const preservesSpaces = /^(pre|pre-wrap|break-spaces)$/.test(style.whiteSpace);
  // SVG has no tab stops, so the text after a preserved tab is positioned separately.
  const runs = [...node.data.matchAll(preservesSpaces ? /[^\t\n]+/g : /.+/gs)];
  return runs
    .flatMap(({ 0: run, index }) => [...measureLines(node, run, index)])
    .map(({ text, box }) =>
      createTextLine(
        style,
        preservesSpaces ? text : text.replace(/[ \t\r\n]+/g, " "),
        box,
        box.width,
      ),
    );
}

/**
 * Scale the points of `clone` to their final size. A chart's line is stretched in its own <svg>,
 * and few programs other than browsers preserve the stroke width when they do that.
 * @param {SVGPolylineElement} original
 * @param {Element} clone
 */
function bakePolylineScale(original, clone) {
  const frame = original.ownerSVGElement;
  const { a, d } = original.getScreenCTM() ?? new DOMMatrix();
  if (!frame?.matches('[viewBox][preserveAspectRatio="none"]') || frame.children.length > 1) return;
  const { x, y, width, height } = frame.viewBox.baseVal;
  clone.parentElement?.setAttribute("viewBox", `${x * a} ${y * d} ${width * a} ${height * d}`);
  const points = [...original.points].map((point) =>
    [point.x * a, point.y * d].map((coordinate) => coordinate.toFixed(2)),
  );
  clone.setAttribute("points", points.join(" "));
}

/**
 * The value for a `transform` attribute that has the effect of the CSS transform properties.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {string | undefined} undefined if no such property applies to `element`
 */
function getTransform(element, style) {
  const { transform, translate, rotate, scale } = style;
  if ([transform, translate, rotate, scale].every((value) => value === "none")) return undefined;
  // The matrix of an <svg> includes its position and viewBox, which the copy has as attributes.
  if (element instanceof SVGSVGElement) {
    return /^[-\d.px ]+$/.test(translate)
      ? `translate(${translate.replaceAll("px", "")})`
      : undefined;
  }
  if (!element.getClientRects().length) return undefined;
  const [matrix, parentMatrix] = [element, element.parentElement].map((node) =>
    node instanceof SVGGraphicsElement ? node.getScreenCTM() : null,
  );
  if (!matrix || !parentMatrix) return undefined;
  const { a, b, c, d, e, f } = DOMMatrix.fromMatrix(parentMatrix).inverse().multiply(matrix);
  return `matrix(${[a, b, c, d, e, f].map((value) => Number(value.toFixed(4))).join(" ")})`;
}

/**
 * Return a clone of `chart` that has its computed styles as attributes.
 * @param {SVGSVGElement} chart
 */
export function cloneSvgWithStyles(chart) {
  const clone = /** @type {Element} */ (chart.cloneNode(true));
  const clones = [clone, ...clone.querySelectorAll("*")];
  [chart, ...chart.querySelectorAll("*")].forEach((original, index) => {
    const style = getComputedStyle(original);
    /** @type {Record<string, string | number | undefined>} */
    const attributes = Object.fromEntries(
      PRESENTATION_PROPERTIES.map((name) => [name, style.getPropertyValue(name)]),
    );
    for (const role of PAINT_PROPERTIES) {
      const value = style.getPropertyValue(role);
      const isColor = value !== "none" && !value.startsWith("url");
      const color = isColor ? getPaintAttributes(role, value) : undefined;
      attributes[role] = color?.[role] ?? value.replace(/\(".*#(.*)"\)/, "(#$1)");
      const opacityName = `${role.replace("-color", "")}-opacity`;
      attributes[opacityName] =
        Number(attributes[opacityName]) * Number(color?.[`${role}-opacity`] ?? 1);
    }
    if (original.matches("text")) attributes["font-family"] = style.fontFamily;
    const transform = getTransform(original, style);
    if (transform) attributes.transform = transform;
    if (original instanceof SVGPolylineElement) bakePolylineScale(original, clones[index]);
    for (const name of ["class", "style"]) clones[index].removeAttribute(name);
    for (const [name, value] of Object.entries(attributes))
      clones[index].setAttribute(name, `${value}`);
  });
  const frame = {
    ...getBoxAttributes(chart.getBoundingClientRect()),
    overflow: getComputedStyle(chart).overflowX,
  };
  for (const [name, value] of Object.entries(frame)) clone.setAttribute(name, `${value}`);
  return clone;
}
