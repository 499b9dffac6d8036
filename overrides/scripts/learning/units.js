// Decides whether the text that a reader typed beside a number is the unit that a quiz asks for.

/**
 * @typedef {object} QuizText
 * @property {string} [unit] the declared unit
 * @property {string} [question]
 * @property {string} [explanation]
 * @property {number} [answer]
 */

const ALIASES = [
  ["%", "percent", "per cent", "pct", "٪"],
  ["×", "x", "times", "fold", "-fold", "倍"],
  ["°", "deg", "degree", "度"],
];
const PERCENT_QUESTION = /percent|per cent|pourcent|porcent|prozent|百分|(?:\bin|what|多少|\() ?%/i;
const FRACTION_QUESTION = /fraction|decimal|probability|proportion|小[數数]/i;
const FACTOR_QUESTION =
  /how many times|what factor|speed-?up|\bratio\b|how much (?:fast|slow|larg|small|bigg)er|倍/i;

/** @param {string} unit */
function normalizeUnit(unit) {
  const text = unit.normalize("NFKC").toLowerCase().trim();
  const singular = text.replace(/(?<=\p{L}{3})s$/u, ""); // but "ms" is not "m"
  return ALIASES.find((names) => names.includes(text) || names.includes(singular))?.[0] ?? singular;
}

/** @type {(typedUnit: string, expected: string) => boolean} */
function isSameUnit(typedUnit, expected) {
  // Case matters in a symbol: Mb is not MB, and M is not m. But "KG" is accepted for "kg".
  const isCaseless =
    typedUnit.length > 3 ||
    expected.length > 3 ||
    !/\p{Lu}/u.test(typedUnit) ||
    /^\p{Lu}{2,}$|^X$/u.test(typedUnit);
  if (!isCaseless) return typedUnit === expected.normalize("NFKC").trim();
  return normalizeUnit(typedUnit) === normalizeUnit(expected);
}

/**
 * The units that a quiz without a declared one asks for in its question, or gives to the answer in
 * its explanation.
 * @param {QuizText} quiz
 */
function inferUnits({ question = "", explanation = "", answer }) {
  const units = [];
  const countMatch = question.match(/how many (?:more |fewer )?([\p{L}-]+)(?: (\p{L}+))?/iu);
  const measureMatch = question.match(/\bin (\p{L}{2,}(?: per \p{L}+)?)\s*[,.?)]/iu);
  const chineseMatch = question.match(/(?:多少|[幾几])([個个]?) ?(\p{L}+)/u);
  if (countMatch && /^(?:square|cubic)$/i.test(countMatch[1]))
    units.push(`${countMatch[1]} ${countMatch[2]}`);
  else if (countMatch) units.push(countMatch[1]);
  else if (measureMatch) units.push(measureMatch[1]);
  else if (chineseMatch)
    units.push(chineseMatch[1], chineseMatch[2], chineseMatch[1] + chineseMatch[2]);
  if (PERCENT_QUESTION.test(question) && !FRACTION_QUESTION.test(question)) units.push("%");
  if (FACTOR_QUESTION.test(question)) units.push("×");
  if (units.length) return units;
  const quantities = explanation.matchAll(
    /(\d[\d,]*(?:\.\d+)?)(?:([%×x])(?![\w ]?\d|\w)| (\p{L}{3,}))/gu,
  );
  return [...quantities]
    .filter(([, number]) => Number(number.replaceAll(",", "")) === answer)
    .map(([, , symbol, word]) => symbol ?? word)
    .filter((unit) => !/^(?:dozen|hundred|thousand|\w+illion)/i.test(unit));
}

/**
 * Return the divisor for the typed number, or undefined if `typedUnit` is not a unit of `quiz`.
 * @param {string} typedUnit
 * @param {QuizText} quiz
 */
export function getUnitDivisor(typedUnit, quiz) {
  if (!typedUnit) return 1;
  const expected = quiz.unit ? [quiz.unit] : inferUnits(quiz);
  if (expected.some((unit) => isSameUnit(typedUnit, unit))) return 1;
  const isProportion = !expected.length && Math.abs(quiz.answer ?? Number.NaN) <= 1;
  return isProportion && normalizeUnit(typedUnit) === "%" ? 100 : undefined;
}
