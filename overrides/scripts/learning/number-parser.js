// Parses the number formats that people type: grouped digits, decimal commas, fractions and units.
import { getUnitDivisor } from "./units.js";

const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d*)?$/;
const DECIMAL_COMMA = /^[+-]?\d*,\d+$/;
const QUANTITY = /^[~≈]? *([\p{Sc}%×x]?)([-+\d.,/⁄ ]+(?:e[+-]?\d+)?) *(.*)$/iu;

/** @param {string} text */
function parseDecimal(text) {
  if (GROUPED.test(text)) return Number(text.replace(/[, ]/g, ""));
  // Many phones' number pads have a comma and no point.
  if (DECIMAL_COMMA.test(text)) return Number(text.replace(",", "."));
  return DECIMAL.test(text) ? Number(text) : Number.NaN;
}

/** @param {string} text a decimal, a fraction or a mixed number */
function parseFraction(text) {
  const [, sign, integerPart, fraction] = text.match(/^([+-]?)(\d+) +(\d\d?[/⁄]\d+)$/) ?? [];
  const parts = (fraction ?? text).split(/[/⁄]/);
  const [numerator, denominator = 1, ...extraParts] = parts.map((part) =>
    parseDecimal(part.trim()),
  );
  if (extraParts.length) return Number.NaN;
  return fraction
    ? Number(`${sign}1`) * (Number(integerPart) + numerator / denominator)
    : numerator / denominator;
}

/**
 * @param {string} input a number, perhaps with the quiz's unit before or after it
 * @param {import("./units.js").QuizText} quiz
 * @returns {number | undefined}
 */
export function parseNumber(input, quiz = {}) {
  if (/\d[⁰¹²³⁴-⁹]/.test(input)) return undefined; // NFKC would turn 5² into 52
  const text = input
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/, " ")
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace("。", ".")
    .trim();
  const [, prefix = "", digits = "", suffix = ""] = text.match(QUANTITY) ?? [];
  const divisor = prefix && suffix ? undefined : getUnitDivisor(prefix || suffix, quiz);
  const number = parseFraction(digits.trim()) / (divisor ?? Number.NaN);
  return Number.isFinite(number) ? number : undefined;
}

/**
 * Whether `actual` is within `tolerance` of `expected`, allowing for floating-point error: 0.4 -
 * 0.3 is more than 0.1.
 * @type {(actual: number, expected: number, tolerance: number) => boolean}
 */
export const isWithinTolerance = (actual, expected, tolerance) =>
  Math.abs(actual - expected) <= tolerance + 1e-14 * Math.max(Math.abs(expected), tolerance);
