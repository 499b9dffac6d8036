// Persists this book's decompressed assets between visits. Storage errors are ignored: if storage
// is blocked or full, nothing is cached.
import { del, set } from "idb-keyval";
import { BOOK_ID, IS_FILE_URL } from "../shared/site-config.js";
import { assetStore, readCachedAsset } from "./asset-db.js";

// On file://, Firefox gives each page separate storage, and each would hold a complete runtime.
const isCacheEnabled = () => !(IS_FILE_URL && navigator.userAgent.includes("Firefox/"));

/** @param {string} assetKey */
export const getDatabaseKey = (assetKey) => `${BOOK_ID} ${assetKey}`;

// Opening the database takes several tasks on a thread that is busy with layout. This localStorage
// flag is read synchronously, so a first visit's download does not wait for a cache miss.
const getPopulatedFlagKey = () => `coursebook-runtime ${BOOK_ID}`;

export function isAssetCacheEmpty() {
  try {
    return localStorage.getItem(getPopulatedFlagKey()) === null;
  } catch {
    return false;
  }
}

/** @param {() => Promise<void>} update */
async function tryUpdateCache(update) {
  try {
    if (isCacheEnabled()) await update();
  } catch {}
}

/** @type {import("./asset-loader.js").AssetCache} */
export const assetCache = {
  async read(assetKey, version) {
    if (!isCacheEnabled() || isAssetCacheEmpty()) return undefined;
    return readCachedAsset({ key: getDatabaseKey(assetKey), version });
  },

  write(assetKey, asset) {
    return tryUpdateCache(async () => {
      await set(getDatabaseKey(assetKey), asset, assetStore);
      localStorage.setItem(getPopulatedFlagKey(), "");
    });
  },

  delete(assetKey) {
    return tryUpdateCache(() => del(getDatabaseKey(assetKey), assetStore));
  },
};
