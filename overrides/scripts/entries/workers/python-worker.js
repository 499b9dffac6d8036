// Runs one Python interpreter. It never uses the network: its assets come from the page or, in a
// cached boot, from IndexedDB. runtime/worker-messages.d.ts describes the commands.
import { readArchive } from "../../runtime/archive.js";
import { readCachedAsset } from "../../runtime/asset-db.js";
import { Interpreter } from "../../runtime/interpreter.js";

/** @import * as Messages from "../../runtime/worker-messages.js" */

/** @type {Interpreter} */
let interpreter;

// With this limit Python raises MemoryError. Without it, the browser would kill the tab.
const MAX_MEMORY_BYTES = 2 ** 30;
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pageCount) {
  const requestedBytes = this.buffer.byteLength + pageCount * 2 ** 16;
  if (requestedBytes > MAX_MEMORY_BYTES) throw new RangeError("out of memory");
  return grow.call(this, pageCount);
};

/** @type {(message: Messages.WorkerMessage, transfer?: Transferable[]) => void} */
const postToPage = (message, transfer = []) => self.postMessage(message, { transfer });

/**
 * @type {{[Name in Messages.CommandName]: (argument: Messages.CommandArgument<Name>) =>
 *   Messages.CommandResult<Name> | Promise<Messages.CommandResult<Name>>}}
 */
const commandHandlers = {
  async start([engine, core, snapshot, deferredCode]) {
    interpreter = await Interpreter.start(readArchive(engine), readArchive(core), {
      snapshot,
      deferredCode: deferredCode && readArchive(deferredCode),
      onLine: (line) => postToPage({ type: "line", line }),
    });
    if (snapshot) {
      // A corrupt snapshot is restored without an error, and fails only when Python runs.
      interpreter.call('{"op":"restored"}');
      return undefined;
    }
    interpreter.run(
      "__import__('pysim.kit.worker.dispatch').kit.worker.dispatch.import_common_modules()",
    );
    return interpreter.createSnapshot();
  },

  confirmCachedBoot: () => cachedBoot,

  addFiles([archive]) {
    interpreter.addFiles(readArchive(archive));
    // Python caches failed lookups of modules and codecs.
    interpreter.run(
      "import sys, encodings; sys.path_importer_cache.clear(); encodings._cache.clear()",
    );
  },

  call({ install, request }) {
    const installResponse = install && interpreter.call(install);
    if (installResponse && JSON.parse(installResponse).status === "error") {
      return { isInstalled: false, response: installResponse };
    }
    return { isInstalled: true, response: interpreter.call(request) };
  },

  createSnapshot: () => (interpreter.canCreateSnapshot ? interpreter.createSnapshot() : undefined),
};

/**
 * Run a command and post its result, or a "crash" message if it throws.
 * @template {Messages.CommandName} Name
 * @param {Messages.CommandMessage<Name>} message
 */
async function runCommand({ command, argument }) {
  try {
    const result = await commandHandlers[command](argument);
    postToPage({ type: "result", result }, result instanceof ArrayBuffer ? [result] : []);
  } catch (error) {
    const isBrowserOutdated = command === "start" && error instanceof WebAssembly.CompileError;
    postToPage({
      type: "crash",
      reason: isBrowserOutdated ? "outdated" : "crashed",
      detail: /** @type {Error} */ (error)?.message ?? String(error),
    });
  }
}

/**
 * @param {import("../../runtime/asset-db.js").AssetId[]} assetIds in the order of StartBuffers
 * @returns {Promise<undefined>}
 */
async function bootFromCache(assetIds) {
  const buffers = await Promise.all(
    assetIds.map(async (assetId) => (await readCachedAsset(assetId))?.bytes.arrayBuffer()),
  );
  const missingIndex = buffers.indexOf(undefined);
  if (missingIndex >= 0) throw new Error(`asset "${assetIds[missingIndex].key}" is not cached`);
  await commandHandlers.start(/** @type {Messages.StartBuffers} */ (buffers));
}

// runtime/boot-config.js passes the asset ids as the worker's name.
const cachedBoot = self.name ? bootFromCache(JSON.parse(self.name)) : undefined;
cachedBoot?.catch(() => {}); // "confirmCachedBoot" reports the error

let commandQueue = Promise.resolve();
self.onmessage = (/** @type {MessageEvent<Messages.CommandMessage>} */ { data }) => {
  commandQueue = commandQueue.then(() => runCommand(data));
};
