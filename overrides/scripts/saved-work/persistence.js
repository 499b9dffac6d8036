// Asks the browser to exempt this origin's storage from eviction.

/** @type {Promise<boolean> | undefined} */
let request;

/**
 * Resolves to whether storage is persistent. The API is absent on plain HTTP.
 * @param {boolean} shouldRequest whether to request it, which Firefox does with a prompt
 * @returns {Promise<boolean>}
 */
export async function checkPersistence(shouldRequest) {
  try {
    if (shouldRequest) request ??= navigator.storage.persist();
    return await (request ?? navigator.storage.persisted());
  } catch {
    return false;
  }
}
