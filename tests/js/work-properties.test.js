// Seeded property test: random sequences of edits, runs, resets, exports, imports and renames.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseWorkFile } from "../../overrides/scripts/saved-work/format.js";
import { Importer } from "../../overrides/scripts/saved-work/importer.js";
import {
  createCell,
  createDraft,
  createExercise,
  createPicker,
  createQuiz,
  exportWork,
  importWork,
  openPage,
  resetBrowser,
  STARTER_CODE,
} from "./work-fixtures.js";

const SEED_COUNT = 150;
const STEP_COUNT = 40;
const RANKS = { skip: 1, fail: 2, pass: 3 };
const TASKS = [
  createQuiz("quiz"),
  { ...createQuiz("guess"), kind: "guess" },
  createExercise("exercise"),
  createCell("cell"),
];
// Three browsers. The last has an older build of the book, with different options and checks.
const BUILDS = [TASKS, TASKS, TASKS.map((task) => ({ ...task, version: task.version && "old" }))];

const getRank = (entry) => RANKS[entry?.result] ?? 0;
const listCode = (entry) =>
  [entry?.code, ...(entry?.history ?? [])].filter((code) => code && code !== STARTER_CODE);
const readWork = (work) => work.tasks.map(({ id }) => work.getEntry(id));

function runScenario(seed) {
  resetBrowser();
  const pickRandom = createPicker(seed);
  const browsers = BUILDS.map((tasks, index) => ({
    tasks,
    bookName: `/browser-${index}/`,
    page: "chapter.md",
    expectedRanks: new Map(),
    expectedCode: new Set(),
  }));
  const openBrowserPage = ({ tasks, page, bookName }) =>
    openPage({ [page]: tasks }, page, { bookName });
  const files = [];

  for (let step = 0; step < STEP_COUNT; step++) {
    const browser = pickRandom(browsers);
    const { expectedRanks, expectedCode } = browser;
    const task = pickRandom(browser.tasks);
    const action = pickRandom(
      "edit edit run run reset back export import import undo rename".split(" "),
    );
    const context = `seed ${seed}, step ${step}: ${action} ${task.id}`;
    const expectRank = (id, rank) =>
      expectedRanks.set(id, Math.max(rank, expectedRanks.get(id) ?? 0));
    if (action === "rename") browser.page = `chapter-${step}.md`;
    const work = openBrowserPage(browser);
    const draft = task.code && createDraft(work, task);

    if (action === "edit" && draft) {
      // Typing is the one action that may replace a version.
      expectedCode.delete(draft.code);
      draft.editCode(`code_${step} = 1`);
      expectedCode.add(draft.code);
    } else if (action === "run") {
      const result = pickRandom(
        task.kind === "guess" ? ["pass", "fail", "skip"] : ["pass", "fail"],
      );
      work.updateEntry(task, { result, answer: draft ? undefined : result });
      if (task.kind !== "cell") expectRank(task.id, RANKS[result]);
    } else if (action === "reset" && draft) draft.resetCode();
    else if (action === "back" && draft) draft.restoreVersion(pickRandom(draft.history));
    else if (action === "export") {
      files.push({ ...browser, text: exportWork(work), entries: readWork(work) });
    } else if (action === "import" && files.length) {
      const file = pickRandom(files);
      importWork(work, file.text);
      const items = parseWorkFile(file.text);
      for (const code of items.flatMap(([, , entry]) => listCode(entry))) {
        expectedCode.add(code);
      }
      const isSamePage = file.page === browser.page || items.every(([page]) => page === file.page);
      for (const [index, { id, kind }] of file.tasks.entries()) {
        if (!isSamePage || file.tasks !== browser.tasks) continue;
        const entry = file.entries[index];
        if (kind !== "cell") expectRank(id, getRank(entry));
        const missingCode = listCode(entry).filter(
          (code) => !listCode(work.getEntry(id)).includes(code),
        );
        assert.deepEqual(missingCode, [], `${context}: ${id} did not receive the file's code`);
      }
      const merged = readWork(work);
      importWork(work, file.text);
      assert.deepEqual(readWork(work), merged, `${context}: a repeated import changed the work`);
    } else if (action === "undo" && files.length) {
      sessionStorage.removeItem(`coursebook-imports ${browser.bookName}`);
      const before = readWork(work);
      const importer = new Importer(work);
      importer.importItems(parseWorkFile(pickRandom(files).text));
      importer.undoLastImport();
      assert.deepEqual(readWork(work), before, context);
    }

    const reloaded = openBrowserPage(browser);
    for (const { id, kind } of browser.tasks) {
      const entry = reloaded.getEntry(id);
      // Reset clears an unsolved exercise's failed run, which earned nothing.
      if (kind === "exercise" && expectedRanks.get(id) === RANKS.fail) expectedRanks.delete(id);
      const expectedRank = expectedRanks.get(id) ?? 0;
      assert.ok(getRank(entry) >= expectedRank, `${context}: the result of ${id} fell`);
      if (entry?.answer) assert.equal(entry.answer, entry.result, context);
    }
    // Code that matches no block stays in the store, and the home page lists it.
    const storedCode = reloaded.store.listItems().flatMap(([, , entry]) => listCode(entry));
    assert.deepEqual(expectedCode.difference(new Set(storedCode)), new Set(), context);
  }
}

test("no sequence of imports, runs, resets and renames lowers a result or loses code", () => {
  for (let seed = 1; seed <= SEED_COUNT; seed++) runScenario(seed);
});
