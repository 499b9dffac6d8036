// A boot config is a string, kept in localStorage, with all that is needed to create a Python
// worker that reads its assets from the cache. The inline script imports this, so the syntax is
// limited to ES2015.

/** @type {(bookId: string, engine: string, needsFullStdlib: boolean) => string} */
export const getBootConfigKey = (bookId, engine, needsFullStdlib) =>
  `coursebook-start ${bookId} ${engine} ${needsFullStdlib}`;

/**
 * @param {string} source the worker's script
 * @param {import("./asset-db.js").AssetId[]} assetIds in the order of the "start" command's buffers
 */
export const serializeBootConfig = (source, assetIds) =>
  JSON.stringify({ source, labels: assetIds });

/**
 * @param {string} bootConfig
 * @param {typeof Worker} NativeWorker
 */
export function createWorkerFromBootConfig(bootConfig, NativeWorker) {
  const { source, labels: assetIds } = JSON.parse(bootConfig);
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  // The ids are passed as the name, because a message would wait for another main-thread task.
  return new NativeWorker(url, { type: "module", name: JSON.stringify(assetIds) });
}
