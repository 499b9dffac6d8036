import assert from "node:assert/strict";
import { test } from "node:test";
import { PythonRuntimeError } from "../../overrides/scripts/runtime/errors.js";
import { MAX_ATTEMPTS } from "../../overrides/scripts/runtime/retry-policy.js";
import { WorkerLifecycle } from "../../overrides/scripts/runtime/worker-lifecycle.js";
import { DownloadError } from "../../overrides/scripts/shared/fetch.js";
import {
  createAssetLoader,
  decodeText,
  encodeText,
  FakeLauncher,
  flushPromises,
} from "./runtime-fakes.js";

const START_TIMEOUT_MS = 5000;

function createLifecycle({ isReturnVisit = false } = {}) {
  const { assets, cache, downloader } = createAssetLoader();
  if (isReturnVisit) for (const assetKey of ["engine.bin", "core.bin"]) cache.addAsset(assetKey);
  const launcher = new FakeLauncher(isReturnVisit);
  const lifecycle = new WorkerLifecycle("engine.bin", { assets, launcher }, START_TIMEOUT_MS);
  return { lifecycle, assets, cache, downloader, launcher };
}

/** Send one "call" command under the retry policy. The result "error" is an error response. */
const sendRequest = (lifecycle) =>
  lifecycle.runWithRetries(
    async () => (await lifecycle.start()).send("call", { request: "{}" }),
    (result) => result === "error",
  );

/** Complete the start of the worker at `index`, and return it once it has received a request. */
async function completeStart(launcher, index) {
  (await launcher.waitForWorker(index)).respond();
  return launcher.waitForWorker(index, "call");
}

test("first visit goes from idle through starting to ready", async () => {
  const { lifecycle, launcher, assets } = createLifecycle();
  assert.equal(lifecycle.state, "idle");
  const started = lifecycle.start();
  assert.equal(lifecycle.state, "starting");
  assert.equal(lifecycle.start(), started);

  const worker = await launcher.waitForWorker(0);
  const buffers = await Promise.all(worker.messages[0].argument.map(decodeText));
  assert.deepEqual(buffers, ["downloaded engine.bin", "downloaded core.bin", ""]);
  worker.respond(encodeText("memory"));
  assert.equal((await started).hasDeferredCode, false);
  assert.equal(lifecycle.state, "ready");
  assert.equal(await decodeText(await assets.loadSnapshot("engine.bin")), "memory");
});

test("start includes the deferred code when the full library is needed", async () => {
  const { lifecycle, launcher } = createLifecycle();
  const started = lifecycle.start(true);
  const worker = await launcher.waitForWorker(0);
  assert.equal(await decodeText(worker.messages[0].argument[3]), "downloaded cold.bin");
  worker.respond();
  assert.equal((await started).hasDeferredCode, true);
  assert.deepEqual(launcher.savedBootOptions, [
    { engine: "engine.bin", needsFullStdlib: true, deferredCodeKeys: ["cold.bin"] },
  ]);
});

test("cached boot begins synchronously and accepts a request before it is confirmed", async () => {
  const { lifecycle, launcher, downloader } = createLifecycle({ isReturnVisit: true });
  const response = sendRequest(lifecycle);
  assert.equal(lifecycle.state, "unconfirmed");
  const worker = await launcher.waitForWorker(0, "call");
  assert.deepEqual(
    worker.messages.map(({ command }) => command),
    ["confirmCachedBoot", "call"],
  );
  worker.respond();
  worker.respond("ok");
  assert.equal(await response, "ok");
  assert.equal(lifecycle.state, "ready");
  assert.deepEqual(downloader.requests, []);
});

test("request is repeated in a normally started worker when a cached boot fails", async () => {
  const { lifecycle, launcher } = createLifecycle({ isReturnVisit: true });
  const response = sendRequest(lifecycle);
  (await launcher.waitForWorker(0, "call")).crash();
  assert.equal(lifecycle.state, "aborted");
  (await completeStart(launcher, 1)).respond("ok");
  assert.equal(await response, "ok");
});

test("corrupt cached engine is downloaded after both kinds of start have failed", async () => {
  const { lifecycle, launcher, cache, downloader } = createLifecycle({ isReturnVisit: true });
  cache.corruptAsset("engine.bin");
  const response = sendRequest(lifecycle);
  (await launcher.waitForWorker(0, "call")).crash();
  (await launcher.waitForWorker(1)).crash("outdated");
  (await completeStart(launcher, 2)).respond("ok");
  assert.equal(await response, "ok");
  assert.deepEqual(downloader.requests, [["engine.bin", true]]);
});

test("failed start keeps its error until resetFailure, which keeps valid downloads", async () => {
  const { lifecycle, launcher, downloader } = createLifecycle();
  downloader.errors["core.bin"] = [new DownloadError("missing", "core.bin")];
  const expectedError = { reason: "missing", detail: "core.bin" };
  await assert.rejects(lifecycle.start(), expectedError);
  assert.equal(lifecycle.state, "failed");
  await assert.rejects(sendRequest(lifecycle), expectedError);
  assert.deepEqual(
    launcher.workers.map((worker) => worker.isTerminated),
    [true],
  );

  lifecycle.resetFailure();
  assert.equal(lifecycle.state, "idle");
  const started = lifecycle.start();
  (await launcher.waitForWorker(1)).respond();
  await started;
  assert.deepEqual(downloader.requests, [
    ["engine.bin", false],
    ["core.bin", false],
    ["core.bin", true],
  ]);
});

test("resetFailure evicts cached assets after a crash during the start", async () => {
  const { lifecycle, launcher, cache } = createLifecycle();
  cache.addAsset("engine.bin");
  const started = lifecycle.start();
  (await launcher.waitForWorker(0)).crash();
  await assert.rejects(started, { reason: "crashed" });
  assert.equal(cache.entries.size, 1);
  lifecycle.resetFailure();
  assert.equal(cache.entries.size, 0);
});

test("start fails with a timeout when the worker does not respond", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const { lifecycle, launcher } = createLifecycle();
  const started = lifecycle.start();
  const worker = await launcher.waitForWorker(0);
  mock.timers.tick(START_TIMEOUT_MS);
  await assert.rejects(started, { reason: "timeout" });
  assert.equal(worker.isTerminated, true);
});

test("start fails without any download when WebAssembly is missing", async ({ mock }) => {
  mock.property(globalThis, "WebAssembly", undefined);
  const { lifecycle, downloader } = createLifecycle();
  await assert.rejects(lifecycle.start(), { reason: "unsupported" });
  assert.deepEqual(downloader.requests, []);
});

test("crash with valid assets is reported, and the next request gets a new worker", async () => {
  const { lifecycle, launcher } = createLifecycle();
  const firstResponse = sendRequest(lifecycle);
  (await completeStart(launcher, 0)).crash("crashed", "stack overflow");
  await assert.rejects(firstResponse, { reason: "crashed", detail: "stack overflow" });
  assert.equal(lifecycle.state, "idle");
  const secondResponse = sendRequest(lifecycle);
  (await completeStart(launcher, 1)).respond("ok");
  assert.equal(await secondResponse, "ok");
});

test("error response is returned without a restart when the assets are valid", async () => {
  const { lifecycle, launcher, cache } = createLifecycle();
  cache.addAsset("core.bin");
  const response = sendRequest(lifecycle);
  (await completeStart(launcher, 0)).respond("error");
  assert.equal(await response, "error");
  assert.equal(lifecycle.state, "ready");
});

test("error response causes a restart when a cached asset is corrupt", async () => {
  const { lifecycle, launcher, cache } = createLifecycle();
  cache.addAsset("core.bin");
  cache.corruptAsset("core.bin");
  const response = sendRequest(lifecycle);
  (await completeStart(launcher, 0)).respond("error");
  (await completeStart(launcher, 1)).respond("ok");
  assert.equal(await response, "ok");
  assert.equal(launcher.workers[0].isTerminated, true);
});

test("stopped request is not repeated, even during a cached boot", async () => {
  const { lifecycle, launcher } = createLifecycle({ isReturnVisit: true });
  const response = sendRequest(lifecycle);
  await launcher.waitForWorker(0, "call");
  lifecycle.connection.terminate();
  await assert.rejects(response, { reason: "stopped" });
  assert.equal(launcher.workers.length, 1);
});

test("runWithRetries stops at MAX_ATTEMPTS when assets are always corrupt", async ({ mock }) => {
  const { lifecycle, assets } = createLifecycle();
  mock.method(assets, "evictCorruptAssets", async () => true);
  const attempt = mock.fn(() => Promise.reject(new PythonRuntimeError("crashed")));
  await assert.rejects(lifecycle.runWithRetries(attempt), { reason: "crashed" });
  assert.equal(attempt.mock.callCount(), MAX_ATTEMPTS);
});

test("dispose terminates a worker that was still starting", async () => {
  const { lifecycle, launcher } = createLifecycle();
  lifecycle.start();
  lifecycle.dispose();
  const worker = await launcher.waitForWorker(0);
  worker.respond();
  await flushPromises();
  assert.equal(worker.isTerminated, true);
  assert.equal(lifecycle.state, "idle");
});
