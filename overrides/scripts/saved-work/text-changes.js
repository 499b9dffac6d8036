/** The length from which the text of a single-line box is saved, and a replaced text is kept. */
export const MIN_SAVED_LENGTH = 80;

/**
 * Whether the edit from `before` to `after` removed most of a long text, as pasting over it does.
 * @type {(before: string, after: string) => boolean}
 */
export function isMostlyReplaced(before, after) {
  const maxLength = Math.min(before.length, after.length);
  let prefixLength = 0;
  while (prefixLength < maxLength && before[prefixLength] === after[prefixLength]) prefixLength++;
  let suffixLength = 0;
  while (
    prefixLength + suffixLength < maxLength &&
    before.at(-1 - suffixLength) === after.at(-1 - suffixLength)
  ) {
    suffixLength++;
  }
  const removedLength = before.length - prefixLength - suffixLength;
  return before.length >= MIN_SAVED_LENGTH && removedLength > before.length / 2;
}
