import assert from "node:assert/strict";
import { test } from "node:test";
import { readArchive } from "../../overrides/scripts/runtime/archive.js";
import { encodeText } from "./runtime-fakes.js";

const INDEX = '[["a.py",3],["empty",0],["目錄/b.py",2]]\n';

test("readArchive returns each file as a view of the buffer", () => {
  const buffer = encodeText(`${INDEX}a\nbcd`);
  const files = [...readArchive(buffer)];
  assert.deepEqual(
    files.map(([path, content]) => [path, new TextDecoder().decode(content)]),
    [
      ["a.py", "a\nb"],
      ["empty", ""],
      ["目錄/b.py", "cd"],
    ],
  );
  assert.ok(files.every(([, content]) => content.buffer === buffer));
});

test("readArchive throws when the size differs from the index", () => {
  for (const contents of ["abcd", "abcdef"]) {
    assert.throws(() => readArchive(encodeText(INDEX + contents)), /its index describes/);
  }
});
