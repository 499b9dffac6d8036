// Ranks pages by substring matches, which need no word boundaries and so work in Chinese.

/**
 * What coursebook/output/search_index.py writes.
 * @typedef {object} SearchIndex
 * @property {{url: string, boost: number, bold: string, sections: [string, string, string][]}[]} pages
 *   a section is [anchor, title, text], and the first has the page's title
 * @property {Record<string, string>} characters Traditional to Simplified
 * @property {Record<string, string>} terms from the other Chinese region's term to this book's
 */
/** @typedef {{anchor: string, title: string, text: string, folded: string[]}} Section */
/** @typedef {{url: string, title: string, section: Section, score: number}} Hit */

const UNSPACED_SCRIPTS = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const TERM = new RegExp(
  `[${UNSPACED_SCRIPTS}]+|(?:(?![${UNSPACED_SCRIPTS}])[\\p{L}\\p{M}\\p{N}])+`,
  "gu",
);
const IS_UNSPACED = new RegExp(`^[${UNSPACED_SCRIPTS}]`, "u");
// Question words are rare in a book and common in a query, so they would be weighted too highly.
const QUESTION_WORDS =
  /(?:[为是]?什么是?|如何|怎[么样])(?=.)|是什么|^(?:what|why|how) (?:is|are|do|does) /g;
const MAX_QUERY_LENGTH = 80;
const MAX_TERMS = 12;
const HEADING_WEIGHT = 4;
const BOLD_WEIGHT = 12;
const TITLE_WEIGHT = 12;
// BM25's k1, but larger: a chapter about a term uses it far more often than one that cites it.
const SATURATION = 6;

export class SearchEngine {
  /** @param {SearchIndex} index */
  constructor(index) {
    this.index = index;
    this.pages = index.pages.map(({ url, boost, bold, sections }) => ({
      url,
      boost,
      bold: this.foldText(bold),
      sections: sections.map(([anchor, title, text]) => {
        return { anchor, title, text, folded: [this.foldText(title), this.foldText(text)] };
      }),
    }));
  }

  /**
   * Normalize case, accents, width and Chinese script. Every character keeps its index.
   * @param {string} text
   */
  foldText(text) {
    return text.replace(/[A-Z]|[^\0-\x7f]/gu, (character) => {
      const plain = character.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
      const folded = this.index.characters[character] ?? plain.toLowerCase();
      return folded.length === character.length ? folded : character;
    });
  }

  /** @param {string} term */
  #hasTerm(term) {
    const containsTerm = (/** @type {Section} */ { folded }) =>
      folded.some((text) => text.includes(term));
    return this.pages.some((page) => page.sections.some(containsTerm));
  }

  /**
   * Split text without spaces, which may be a sentence, into the longest segments that occur in the
   * book. A segment also matches the other region's term for it.
   * @param {string} queryText
   */
  #segmentText(queryText) {
    const { terms } = this.index;
    const characters = [...queryText];
    const segments = [];
    for (let start = 0, end = 0; start < characters.length; start = end) {
      const getSegment = () => characters.slice(start, end).join("");
      end = characters.length;
      while (end > start + 1 && !terms[getSegment()] && !this.#hasTerm(getSegment())) end--;
      if (end - start === 1 && characters.length > 1) continue;
      segments.push(
        terms[getSegment()] ? `(?:${getSegment()}|${terms[getSegment()]})` : getSegment(),
      );
    }
    return segments;
  }

  /**
   * Compile `query` to prefix patterns, so that an incomplete word already has results.
   * @param {string} query
   * @returns {RegExp[]} one for each term, and one more for several of them in a row
   */
  compileQuery(query) {
    const words =
      this.foldText(query.slice(0, MAX_QUERY_LENGTH)).replace(QUESTION_WORDS, " ").match(TERM) ??
      [];
    const terms = words.slice(0, MAX_TERMS).flatMap((term) => {
      if (IS_UNSPACED.test(term)) return this.#segmentText(term);
      const stem = term.replace(/(?<=.{4})(?:ing|ion|ed|es|e|s)$/, "");
      return (/^\w/.test(stem) ? "\\b" : "") + stem;
    });
    const phrase = terms.length > 1 ? [terms.join("[a-z]{0,4}[ .-]?").replaceAll("?\\b", "?")] : [];
    return [...new Set([...phrase, ...terms])].map((source) => new RegExp(source, "g"));
  }

  /**
   * @param {RegExp[]} patterns
   * @returns {Hit[]} best first, each page with its best section
   */
  rankPages(patterns) {
    const countMatches = (/** @type {string} */ text, /** @type {RegExp} */ pattern) =>
      text.match(pattern)?.length ?? 0;
    const sumNumbers = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);
    // counts[page][pattern][section]
    const counts = this.pages.map(({ sections }) =>
      patterns.map((pattern) =>
        sections.map(({ folded: [title, text] }, sectionIndex) => {
          const weight = sectionIndex === 0 ? TITLE_WEIGHT : HEADING_WEIGHT;
          return weight * countMatches(title, pattern) + countMatches(text, pattern);
        }),
      ),
    );
    const inverseFrequencies = patterns.map((_, term) => {
      const pageCount = counts.filter((page) => sumNumbers(page[term]) > 0).length;
      return Math.log(1 + (counts.length - pageCount + 0.5) / (pageCount + 0.5));
    });
    const computeScore = (/** @type {number[]} */ termCounts) =>
      sumNumbers(
        termCounts.map((count, term) => (inverseFrequencies[term] * count) / (count + SATURATION)),
      ) * termCounts.filter(Boolean).length;

    const hits = this.pages.map(({ url, boost, bold, sections }, page) => {
      const isBold = patterns.map((pattern) => Math.sign(countMatches(bold, pattern)));
      const termCounts = counts[page].map(
        (term, index) => sumNumbers(term) + BOLD_WEIGHT * isBold[index],
      );
      const scores = sections.map((_, index) =>
        computeScore(counts[page].map((term) => term[index])),
      );
      const section = sections[scores.indexOf(Math.max(...scores))];
      return {
        url,
        title: sections[0].title,
        section,
        score: boost * computeScore(termCounts),
      };
    });
    return hits.filter((hit) => hit.score > 0).sort((a, b) => b.score - a.score);
  }
}
