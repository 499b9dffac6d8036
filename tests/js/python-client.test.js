import assert from "node:assert/strict";
import { test } from "node:test";
import { PythonClient } from "../../overrides/scripts/runtime/python-client.js";
import { createAssetLoader, FakeLauncher } from "./runtime-fakes.js";

const REQUEST = { op: "import", modules: [] };
const DEPENDENCIES = { key: "page", install: { op: "install" }, stdlib: false, packages: {} };
const OK_RESULT = { isInstalled: true, response: '{"status":"ok"}' };

function createClient() {
  const launcher = new FakeLauncher();
  const { assets } = createAssetLoader();
  return { client: new PythonClient("engine.bin", { assets, launcher }), launcher };
}

test("call restarts with the full library after a trap in deferred code", async () => {
  const { client, launcher } = createClient();
  const response = client.call(REQUEST, DEPENDENCIES);
  (await launcher.waitForWorker(0)).respond();
  (await launcher.waitForWorker(0, "call")).crash("crashed", "unreachable executed");
  (await launcher.waitForWorker(1)).respond();
  (await launcher.waitForWorker(1, "addFiles")).respond();
  (await launcher.waitForWorker(1, "call")).respond(OK_RESULT);
  assert.deepEqual(await response, { status: "ok" });
});

test("stop rejects waiting and queued requests, but lets the start continue", async () => {
  const { client, launcher } = createClient();
  const responses = [client.call(REQUEST, DEPENDENCIES), client.call(REQUEST, DEPENDENCIES)];
  const worker = await launcher.waitForWorker(0);
  client.stop();
  for (const response of responses) await assert.rejects(response, { reason: "stopped" });

  const nextResponse = client.call(REQUEST, DEPENDENCIES);
  worker.respond();
  await worker.waitForCommand("call");
  worker.respond(OK_RESULT);
  assert.deepEqual(await nextResponse, { status: "ok" });
  assert.equal(launcher.workers.length, 1);
});
