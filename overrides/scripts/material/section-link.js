// Identifies a section across editions, where translated headings have different ids.

const QUERY_PARAMETER = "section";
const BLOCK = ":is(figure, [data-quiz], [data-exercise])[id]";
const HEADING = `:is(h1, h2, h3, h4, h5, h6)[id]:not(${BLOCK} *)`;

/** Return the article's headings and blocks in document order. Block ids match in all editions. */
function listLandmarks() {
  return [...document.querySelectorAll(`article :is(${HEADING}, ${BLOCK})`)];
}

/** @param {Element} element */
const isHeading = (element) => element.matches(HEADING);

/**
 * Return the query string for the section in view, or "" at the top of the page. Its value is
 * "heading index, headings since the preceding block, block id, heading id".
 */
export function encodeCurrentSection() {
  const landmarks = listLandmarks();
  const headings = landmarks.filter(isHeading);
  const heading = headings.findLast(
    (landmark) =>
      landmark.getClientRects().length && landmark.getBoundingClientRect().top < innerHeight / 3,
  );
  if (!scrollY || !heading || (heading === headings[0] && heading.matches("h1"))) return "";
  const preceding = landmarks.slice(0, landmarks.indexOf(heading));
  const blockIndex = preceding.findLastIndex((landmark) => !isHeading(landmark));
  const offset = preceding.length - blockIndex - 1;
  const fields = [headings.indexOf(heading), offset, preceding[blockIndex]?.id ?? "", heading.id];
  return `?${new URLSearchParams({ [QUERY_PARAMETER]: fields.join(" ") })}`;
}

/** Scroll to the section in the URL's query string, and replace the parameter with its anchor. */
export function restoreSection() {
  const url = new URL(location.href);
  const fields = url.searchParams.get(QUERY_PARAMETER)?.match(/^(\d+) (\d+) (\S*) (.+)$/);
  if (!fields) return;
  const [, index, offset, blockId, headingId] = fields;
  const landmarks = listLandmarks();
  const headings = landmarks.filter(isHeading);
  const blockIndex = landmarks.findIndex((landmark) => landmark.id === blockId);
  const afterBlock = blockIndex < 0 ? [] : landmarks.slice(blockIndex).filter(isHeading);
  const heading =
    // Python-Markdown numbers duplicate ids, so an id such as "example_1" identifies nothing.
    headings.find((landmark) => landmark.id === headingId && !/_\d+$/.test(headingId)) ??
    afterBlock[Number(offset)] ??
    headings[Number(index)] ??
    headings.at(-1);
  url.searchParams.delete(QUERY_PARAMETER);
  history.replaceState(history.state, "", url);
  if (heading) location.replace(`#${heading.id}`);
}
