// Imports a page's modules into the cached snapshot, so that a return visit skips the imports.
// A separate worker does this, so that no input from the reader can end up in storage.
import { BOOK_ID, IS_FILE_URL } from "../shared/site-config.js";
import { sleep, waitUntilIdle } from "../shared/timers.js";
import { PythonClient } from "./python-client.js";

/** @import {Payload} from "../shared/protocol.js" */
/** @import {RuntimeServices} from "./worker-lifecycle.js" */

const IDLE_DELAY_MS = 1000;
const MAX_RECORD_ENTRIES = 100;
// At most once per document: a tab retains some memory of every worker that it has run.
let hasPreloaded = false;

const getRecordKey = () => `coursebook-imported ${BOOK_ID}`;

/**
 * Return the snapshot's version, followed by the dependency keys of the pages whose modules it
 * contains. An incorrect record costs only time.
 * @param {string} snapshotVersion
 * @returns {string[] | undefined} undefined if storage is blocked
 */
function readImportRecord(snapshotVersion) {
  try {
    const record = localStorage.getItem(getRecordKey())?.split(" ") ?? [];
    const isUsable = record[0] === snapshotVersion && record.length < MAX_RECORD_ENTRIES;
    return isUsable ? record : [snapshotVersion];
  } catch {
    return undefined;
  }
}

/**
 * @param {Payload} payload
 * @param {RuntimeServices} services
 */
async function importIntoSnapshot({ engine, dependencies, groups }, services) {
  const record = readImportRecord(services.assets.getSnapshotVersion(engine));
  if (hasPreloaded || !record || record.includes(dependencies.key)) return;
  hasPreloaded = true;
  const python = new PythonClient(engine, services);
  try {
    const modules = groups.flatMap((group) => group.figures.map(({ figure }) => figure.module));
    const snapshot = await python.createSnapshotAfter({ op: "import", modules }, dependencies);
    if (!snapshot) return;
    services.assets.setSnapshot(engine, snapshot);
    await services.assets.persistNewAssets();
    localStorage.setItem(getRecordKey(), [...record, dependencies.key].join(" "));
  } finally {
    python.close();
  }
}

/**
 * Update the snapshot once the reader is idle. Call when the page's figures are live.
 * @param {{payload: Payload, pageSignal: AbortSignal, runtime: RuntimeServices}} context
 */
export async function preloadSnapshot({ payload, pageSignal, runtime }) {
  // A snapshot holds only memory, so it cannot include the files of additional archives.
  const { stdlib, packages } = payload.dependencies;
  if (IS_FILE_URL || stdlib || Object.keys(packages).length) return;
  await sleep(IDLE_DELAY_MS);
  await waitUntilIdle(IDLE_DELAY_MS);
  if (!pageSignal.aborted) await importIntoSnapshot(payload, runtime).catch(() => {});
}
