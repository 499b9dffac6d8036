/** @param {string} text */
const getBigrams = (text) => new Set(Array.from(text, (_, index) => text.slice(index, index + 2)));

/**
 * Return Dice's coefficient over character bigrams: 1 for equal texts, 0 if they share none.
 * @type {(a: string, b: string) => number}
 */
export function computeSimilarity(a, b) {
  const [bigramsOfA, bigramsOfB] = [getBigrams(a), getBigrams(b)];
  const sharedCount = [...bigramsOfA].filter((bigram) => bigramsOfB.has(bigram)).length;
  return (2 * sharedCount) / (bigramsOfA.size + bigramsOfB.size || 1);
}
