import assert from "node:assert/strict";
import { test } from "node:test";
import { PythonRuntimeError } from "../../overrides/scripts/runtime/errors.js";
import { DownloadError } from "../../overrides/scripts/shared/fetch.js";
import { createAssetLoader, decodeText, encodeText } from "./runtime-fakes.js";

const loadText = async (assets, assetKey) => decodeText(await assets.load(assetKey));

test("load downloads an asset once for concurrent and later calls", async () => {
  const { assets, downloader } = createAssetLoader();
  assert.equal(assets.isUsed, false);
  await Promise.all([assets.load("core.bin"), assets.load("core.bin")]);
  assert.equal(await loadText(assets, "core.bin"), "downloaded core.bin");
  assert.deepEqual(downloader.requests, [["core.bin", false]]);
  assert.equal(assets.isUsed, true);
});

test("load uses a cached asset only if it has the current version", async () => {
  const { assets, cache } = createAssetLoader();
  cache.addAsset("core.bin");
  cache.addAsset("engine.bin", "engine.previous.bin");
  assert.equal(await loadText(assets, "core.bin"), "cached core.bin");
  assert.equal(await loadText(assets, "engine.bin"), "downloaded engine.bin");
});

test("load bypasses the HTTP cache once after a corrupt download", async () => {
  const { assets, downloader } = createAssetLoader();
  const error = new DownloadError("damaged", "file");
  downloader.errors = { "core.bin": [error], "engine.bin": [error, error] };
  assert.equal(await loadText(assets, "core.bin"), "downloaded core.bin");
  await assert.rejects(assets.load("engine.bin"), new PythonRuntimeError("damaged", "file"));
  assert.deepEqual(downloader.requests, [
    ["core.bin", false],
    ["core.bin", true],
    ["engine.bin", false],
    ["engine.bin", true],
  ]);
});

test("load repeats a stalled download only when it is called again", async () => {
  const { assets, downloader } = createAssetLoader();
  downloader.errors["core.bin"] = [new DownloadError("stalled", "file")];
  await assert.rejects(assets.load("core.bin"), { reason: "stalled" });
  assert.equal(downloader.requests.length, 1);
  assert.equal(await loadText(assets, "core.bin"), "downloaded core.bin");
});

test("downloads reach the cache only through persistNewAssets", async () => {
  const { assets, cache } = createAssetLoader();
  await assets.load("core.bin");
  assert.equal(cache.entries.size, 0);
  await assets.persistNewAssets();
  assert.ok((await assets.load("core.bin")) instanceof Blob);

  const nextVisit = createAssetLoader({ cache });
  assert.equal(await loadText(nextVisit.assets, "core.bin"), "downloaded core.bin");
  assert.deepEqual(nextVisit.downloader.requests, []);
});

test("loadSnapshot ignores a snapshot from another device", async () => {
  const { assets, cache } = createAssetLoader({ deviceId: "Mac" });
  assets.setSnapshot("engine.bin", encodeText("memory"));
  await assets.persistNewAssets();
  const loadSnapshot = (deviceId) =>
    createAssetLoader({ cache, deviceId }).assets.loadSnapshot("engine.bin");
  assert.equal(await decodeText(await loadSnapshot("Mac")), "memory");
  assert.equal(await loadSnapshot("iPad"), undefined);
});

test("evictCorruptAssets evicts the corrupt asset and the snapshot, but no other", async () => {
  const { assets, cache } = createAssetLoader();
  cache.addAsset("engine.bin");
  cache.addAsset("core.bin");
  cache.addAsset("snapshot of engine.bin", assets.getSnapshotVersion("engine.bin"));
  cache.corruptAsset("core.bin");
  await assets.loadSnapshot("engine.bin");
  await Promise.all([assets.load("engine.bin"), assets.load("core.bin")]);

  const results = await Promise.all([assets.evictCorruptAssets(), assets.evictCorruptAssets()]);
  assert.deepEqual(results, [true, true]);
  assert.deepEqual([...cache.entries.keys()], ["engine.bin"]);
  assert.equal(await assets.loadSnapshot("engine.bin"), undefined);
  assert.equal(await loadText(assets, "core.bin"), "downloaded core.bin");
  assert.equal(await assets.evictCorruptAssets(), false);
});

test("evictUntrustedAssets keeps only new compressed downloads", async () => {
  const { assets, cache, downloader } = createAssetLoader();
  cache.addAsset("engine.bin");
  const assetKeys = ["engine.bin", "core.bin", "unpack-worker.js"];
  for (const assetKey of assetKeys) await assets.load(assetKey);
  downloader.requests = [];
  assets.evictUntrustedAssets();
  for (const assetKey of assetKeys) await assets.load(assetKey);
  assert.deepEqual(downloader.requests, [
    ["engine.bin", true],
    ["unpack-worker.js", true],
  ]);
});
