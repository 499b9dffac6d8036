// Pure functions that combine saved entries. None lowers a graded result or discards code.

/** @typedef {import("./format.js").Entry} Entry */
/** @typedef {import("./format.js").Attempt} Attempt */

/** @param {Attempt | undefined} attempt */
export const rankResult = (attempt) => ["skip", "fail", "pass"].indexOf(`${attempt?.result}`) + 1;

/**
 * The current code of `entry`, if it has any, followed by its history.
 * @param {Partial<Entry> | undefined} entry
 */
export const listCodeVersions = (entry) => [
  ...(entry?.code === undefined ? [] : [entry.code]),
  ...(entry?.history ?? []),
];

/** @param {Entry} entry */
export const isEmptyEntry = (entry) =>
  !entry.result && !entry.attempts?.length && !listCodeVersions(entry).length;

/** @type {<T>(list: T[]) => T[] | undefined} */
const omitEmptyList = (list) => (list.length ? list : undefined);

/** @type {(versions: string[], code: string | undefined) => string[] | undefined} */
const buildHistory = (versions, code) =>
  omitEmptyList([...new Set(versions)].filter((version) => version !== code));

/**
 * The fields that make `code` current and move the code that it replaces to the history.
 * @param {Partial<Entry> | undefined} entry
 * @param {string | undefined} code
 */
export const replaceCode = (entry, code) => ({
  code,
  history: buildHistory(listCodeVersions(entry), code),
});

/** @type {(entry: Entry) => Attempt[]} The current attempt, if any, followed by the others. */
const listAttempts = ({ result, answer, versions, attempts = [] }) =>
  result ? [{ result, answer, versions }, ...attempts] : attempts;

/** @type {(a: Attempt, b: Attempt) => boolean} Whether `a` is as good as `b` wherever `b` applies. */
const isAtLeastAsGood = (a, b) =>
  rankResult(a) >= rankResult(b) &&
  Object.entries(b.versions ?? {}).every(([language, digest]) => a.versions?.[language] === digest);

/** @type {(attempts: Attempt[]) => Attempt | undefined} The first one with the highest rank. */
const findBestAttempt = (attempts) => attempts.toSorted((a, b) => rankResult(b) - rankResult(a))[0];

/**
 * The fields that make `current` the result, and keep each of `attempts` that no other supersedes.
 * @param {Attempt | undefined} current
 * @param {Attempt[]} attempts
 */
function selectAttempt(current, attempts) {
  const retained = current ? [current] : [];
  for (const attempt of attempts.toSorted((a, b) => rankResult(b) - rankResult(a))) {
    if (!retained.some((other) => isAtLeastAsGood(other, attempt))) retained.push(attempt);
  }
  const { result, answer, versions } = current ?? {};
  return { result, answer, versions, attempts: omitEmptyList(retained.slice(current ? 1 : 0)) };
}

/**
 * Add the outcome of a run or an answer. It becomes the result unless the saved one is better.
 * A cell's result is not a grade: it records whether the current code last ran to completion.
 * @type {(entry: Entry, attempt: Attempt) => Entry}
 */
export function recordAttempt(entry, attempt) {
  if (entry.kind === "cell") return { ...entry, result: attempt.result };
  const attempts = [attempt, ...listAttempts(entry)];
  const current = rankResult(attempt) >= rankResult(entry) ? attempt : attempts[1];
  return { ...entry, ...selectAttempt(current, attempts) };
}

/**
 * Select the best result that applies to the block's `version` in `language`. Results for other
 * versions stay in `attempts`. A current result from another edition is assumed to apply.
 * @type {(entry: Entry, language: string, version: string) => Entry}
 */
export function selectResultForVersion(entry, language, version) {
  const versions = { [language]: version, ...entry.versions };
  const attempts = listAttempts({ ...entry, versions });
  const applicable = attempts.filter((attempt) => attempt.versions?.[language] === version);
  return { ...entry, ...selectAttempt(findBestAttempt(applicable), attempts) };
}

/** @type {(local: Entry, incoming: Entry) => boolean} */
function prefersIncomingCode(local, incoming) {
  if (incoming.code === undefined || incoming.code === local.code) return false;
  if (local.code === undefined) return true;
  if (local.history?.includes(incoming.code)) return false;
  const [isLocalPass, isIncomingPass] = [local.result === "pass", incoming.result === "pass"];
  if (local.kind === "exercise" && isLocalPass !== isIncomingPass) return isIncomingPass;
  return !(local.modified && incoming.modified && local.modified >= incoming.modified);
}

/**
 * Combine two entries for one block. The result is the better of the two, and every version of
 * the code is either current or in the history.
 * @type {(local: Entry | undefined, incoming: Entry) => Entry}
 */
export function mergeEntries(local, incoming) {
  if (!local) return incoming;
  if (local.kind === "contents" && incoming.kind === "contents") {
    // A block that either side did not know may be the successor of one of its orphans.
    const blocks = local.blocks?.filter((id) => incoming.blocks?.includes(id) ?? true);
    return { ...incoming, ...local, blocks };
  }
  const [primary, secondary] = prefersIncomingCode(local, incoming)
    ? [incoming, local]
    : [local, incoming];
  const history = buildHistory(
    [...listCodeVersions(secondary).slice(0, 1), ...[local, incoming].flatMap(listCodeVersions)],
    primary.code,
  );
  const merged = { ...primary, kind: local.kind, history };
  if (local.kind === "cell") return merged;
  const current = [local, incoming]
    .filter(({ result }) => result)
    .map((entry) => listAttempts(entry)[0]);
  const attempts = [local, incoming].flatMap(listAttempts);
  return { ...merged, ...selectAttempt(findBestAttempt(current), attempts) };
}
