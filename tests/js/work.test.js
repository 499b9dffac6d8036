import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { parseWorkFile, serializeWorkFile } from "../../overrides/scripts/saved-work/format.js";
import { Importer } from "../../overrides/scripts/saved-work/importer.js";
import { mergeEntries } from "../../overrides/scripts/saved-work/merge.js";
import { findRenamedBook } from "../../overrides/scripts/saved-work/renamed-book.js";
import { isMostlyReplaced } from "../../overrides/scripts/saved-work/text-changes.js";
import {
  createCell,
  createDraft,
  createExercise,
  createQuiz,
  exportWork,
  importWork,
  openPage,
  resetBrowser,
} from "./work-fixtures.js";

const [QUIZ, EXERCISE, CELL] = [createQuiz("q1"), createExercise("sum"), createCell("demo")];
const TASKS = [QUIZ, EXERCISE, CELL];
const PASS = { result: "pass", answer: "A" };
const EMPTY_REPORT = {
  resultCount: 0,
  codeCount: 0,
  versionCount: 0,
  outdatedCount: 0,
  unmatchedCount: 0,
};

const readSample = (version) =>
  readFileSync(
    new URL(`../browser/learning/work-version-${version}.json`, import.meta.url),
    "utf8",
  );

/** Pass the quiz and edit the cell on a.md. */
function saveWork(pages = { "a.md": TASKS }, options = {}) {
  const work = openPage(pages, "a.md", options);
  work.updateEntry(QUIZ, PASS);
  createDraft(work, CELL).editCode("mine = 1");
  return work;
}

beforeEach(resetBrowser);

test("version 1 file migrates previous to history and keeps every other field", () => {
  const { pages } = JSON.parse(readSample(1));
  const { previous, ...first } = pages["cells.md"].first;
  pages["cells.md"].first = { ...first, history: [previous] };
  assert.deepEqual(JSON.parse(serializeWorkFile(parseWorkFile(readSample(1)))).pages, pages);
});

test("version 2 file survives a round trip", () => {
  assert.deepEqual(
    JSON.parse(serializeWorkFile(parseWorkFile(readSample(2)))),
    JSON.parse(readSample(2)),
  );
});

test("version 1 storage opens, and follows a renamed page", () => {
  const entry = { kind: "exercise", code: "new", previous: "old", result: "pass" };
  const contents = { kind: "contents", graded: ["q1", "sum"], blocks: ["q1", "sum", "demo"] };
  for (const [id, stored] of Object.entries({ sum: entry, "#contents": contents })) {
    const value = JSON.stringify({ version: 1, entry: stored });
    localStorage.setItem(`coursebook work /book/ ["a.md","${id}"]`, value);
  }
  const { code, history, result } = openPage({ "b.md": TASKS }, "b.md").getEntry("sum");
  assert.deepEqual([code, history, result], ["new", ["old"], "pass"]);
});

test("merge shows the newer code, unless only the older code passed", () => {
  const older = { kind: "exercise", code: "older", modified: 1 };
  const newer = { kind: "exercise", code: "newer", modified: 2 };
  for (const [a, b] of [
    [older, newer],
    [newer, older],
  ]) {
    assert.equal(mergeEntries(a, b).code, "newer");
    assert.deepEqual(mergeEntries(a, b).history, ["older"]);
  }
  assert.equal(mergeEntries(newer, { ...older, result: "pass" }).code, "older");
});

test("result lapses when the block changes, and returns when the change is reverted", () => {
  saveWork();
  assert.equal(
    openPage({ "a.md": [createQuiz("q1", "v2")] }, "a.md").getEntry("q1").result,
    undefined,
  );
  assert.equal(openPage({ "a.md": TASKS }, "a.md").getEntry("q1").result, "pass");
});

test("work follows a renamed page when any page is opened", () => {
  saveWork();
  const { store } = openPage({ "part/b.md": TASKS }, "index.md");
  assert.equal(store.getEntry("part/b.md", "q1").result, "pass");
  assert.equal(store.getEntry("part/b.md", "demo").code, "mine = 1");
  assert.deepEqual(new Set(store.listItems().map(([page]) => page)), new Set(["part/b.md"]));
});

test("renamed pages with equal ids keep their own work", () => {
  const otherQuiz = createQuiz("q1", "other");
  const pages = { "a.md": [QUIZ], "b.md": [otherQuiz] };
  openPage(pages, "a.md").updateEntry(QUIZ, PASS);
  openPage(pages, "b.md").updateEntry(otherQuiz, { result: "fail", answer: "B" });
  const { store } = openPage({ "1.md": [otherQuiz], "2.md": [QUIZ] }, "index.md");
  assert.deepEqual(
    [store.getEntry("1.md", "q1").answer, store.getEntry("2.md", "q1").answer],
    ["B", "A"],
  );
});

test("work follows blocks that move to another page", () => {
  saveWork({ "a.md": TASKS, "b.md": [createQuiz("q2")] });
  const work = openPage({ "a.md": [EXERCISE], "b.md": [createQuiz("q2"), QUIZ, CELL] }, "b.md");
  assert.deepEqual([work.getEntry("q1").result, work.getEntry("demo").code], ["pass", "mine = 1"]);
});

test("work of a deleted page is listed and does not move to an existing page with its ids", () => {
  saveWork({ "a.md": TASKS, "b.md": TASKS });
  const work = openPage({ "b.md": TASKS }, "b.md");
  assert.deepEqual([work.getEntry("q1"), work.getEntry("demo")], [undefined, undefined]);
  assert.equal(work.listRemovedPageWork()[0].entry.code, "mine = 1");
});

test("companion with the same blocks does not take the book's work", () => {
  saveWork();
  const work = openPage({ "guide.md": TASKS }, "guide.md", { scope: "manual" });
  assert.deepEqual([work.getEntry("q1"), work.listRemovedPageWork()], [undefined, []]);
});

test("import restores the work of a renamed page, and reports nothing when repeated", () => {
  const file = exportWork(saveWork());
  resetBrowser();
  const work = openPage({ "b.md": TASKS }, "b.md");
  work.updateEntry(EXERCISE, { result: "fail" });
  assert.deepEqual(importWork(work, file), { ...EMPTY_REPORT, resultCount: 1, codeCount: 1 });
  assert.equal(work.getEntry("q1").result, "pass");
  assert.deepEqual(importWork(work, file), EMPTY_REPORT);
});

test("import reports outdated and unmatched items, not restored ones", () => {
  const file = exportWork(saveWork());
  resetBrowser();
  const changed = openPage({ "a.md": [createQuiz("q1", "v2")] }, "index.md");
  const expected = { ...EMPTY_REPORT, outdatedCount: 1, unmatchedCount: 1 };
  assert.deepEqual(importWork(changed, file), expected);
  resetBrowser();
  const unrelated = openPage({ "z.md": [createQuiz("q1", "other")] }, "z.md");
  assert.deepEqual(importWork(unrelated, file), { ...EMPTY_REPORT, unmatchedCount: 2 });
});

test("undo keeps a block that was changed after the import", () => {
  const file = exportWork(saveWork());
  resetBrowser();
  const work = openPage({ "a.md": TASKS }, "a.md");
  importWork(work, file);
  createDraft(work, CELL).editCode("later = 1");
  assert.equal(new Importer(work).undoLastImport(), 1);
  assert.deepEqual([work.getEntry("q1"), work.getEntry("demo").code], [undefined, "later = 1"]);
});

test("renamed book is found, and a different book with some equal blocks is not", () => {
  saveWork({ "a.md": TASKS, "b.md": ["w", "x", "y", "z"].map(createCell) }, { bookName: "old" });
  const findBook = (pages) => findRenamedBook(openPage(pages, "index.md", { bookName: "new" }));
  const otherPage = { "b.md": ["w", "x", "y", "z"].map(createCell) };
  assert.equal(findBook({ "a.md": TASKS, ...otherPage }).bookName, "old");
  assert.equal(findBook({ "a.md": TASKS, "b.md": [createCell("own")] }), undefined);
  assert.equal(findBook({ "a.md": [createQuiz("q1", "other"), CELL], ...otherPage }), undefined);
});

test("isMostlyReplaced is true for a paste over a long text, and false for an edit", () => {
  const text = "A remembered fact. ".repeat(10);
  assert.equal(isMostlyReplaced(text, "Something else."), true);
  assert.equal(isMostlyReplaced(text, `${text.slice(0, 50)}!${text.slice(70)}`), false);
  assert.equal(isMostlyReplaced("short", ""), false);
});
