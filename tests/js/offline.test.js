import assert from "node:assert/strict";
import { test } from "node:test";
import { isImmutable, OfflineCache } from "../../overrides/scripts/offline/offline-cache.js";
import { applyRangeHeader } from "../../overrides/scripts/offline/ranges.js";

const ROOT_URL = "https://book.invalid/course/";

function requestRange(range) {
  const response = new Response("0123456789", { headers: { "Content-Type": "audio/wav" } });
  return applyRangeHeader(response, new Request(ROOT_URL, { headers: range && { Range: range } }));
}

for (const [range, status, contentRange, content] of [
  ["bytes=2-4", 206, "bytes 2-4/10", "234"],
  ["bytes=0-0", 206, "bytes 0-0/10", "0"],
  ["bytes=7-", 206, "bytes 7-9/10", "789"],
  ["bytes=8-99", 206, "bytes 8-9/10", "89"],
  ["bytes=10-", 416, null, ""],
  ["bytes=0-1,4-5", 200, null, "0123456789"],
  [undefined, 200, null, "0123456789"],
]) {
  test(`applyRangeHeader returns status ${status} for range ${range}`, async () => {
    const response = await requestRange(range);
    assert.deepEqual(
      [response.status, response.headers.get("Content-Range"), await response.text()],
      [status, contentRange, content],
    );
  });
}

test("applyRangeHeader preserves the content type", async () => {
  assert.equal((await requestRange("bytes=1-")).headers.get("Content-Type"), "audio/wav");
});

test("resolvePath maps a URL to the file that a static host would serve", () => {
  const paths = ["index.html", "en/index.html", "en/my page.html"];
  const manifest = Object.fromEntries(paths.map((path) => [path, ["version", 1]]));
  const offlineCache = new OfflineCache(ROOT_URL, manifest);
  for (const [relativeUrl, expected] of [
    ["", "index.html"],
    ["en", "en/index.html"],
    ["en/?from=a/b#c", "en/index.html"],
    ["en/my%20page", "en/my page.html"],
    ["missing/", undefined],
    ["constructor", undefined],
    ["%", undefined],
    ["../en/", undefined],
  ]) {
    assert.equal(offlineCache.resolvePath(new URL(relativeUrl, ROOT_URL).href), expected);
  }
});

test("isImmutable accepts only hashed files in the asset directories", () => {
  assert.equal(isImmutable("assets/coursebook/core.0123456789.bin.woff2"), true);
  assert.equal(isImmutable("en/assets/stylesheets/main.0123abcd.min.css"), true);
  assert.equal(isImmutable("assets/coursebook/core.bin"), false);
  assert.equal(isImmutable("images/photo.20270108.png"), false);
});
