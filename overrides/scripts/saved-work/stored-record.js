// A JSON object under one Web Storage key. If storage fails, it lasts as long as the document.
import { isRecord } from "../shared/json.js";

/** @type {Map<string, object>} Records that storage rejected, by key. */
const unsavedRecords = new Map();

/** @template {object} Fields */
export class StoredRecord {
  /**
   * @param {"localStorage" | "sessionStorage"} storageName
   * @param {string} key
   */
  constructor(storageName, key) {
    this.storageName = storageName;
    this.key = key;
  }

  /** @returns {Partial<Fields>} */
  readFields() {
    const unsaved = unsavedRecords.get(this.key);
    if (unsaved) return unsaved;
    try {
      const record = JSON.parse(globalThis[this.storageName].getItem(this.key) ?? "");
      return isRecord(record) ? record : {};
    } catch {
      return {};
    }
  }

  /** @param {Partial<Fields>} changes */
  updateFields(changes) {
    const record = { ...this.readFields(), ...changes };
    try {
      globalThis[this.storageName].setItem(this.key, JSON.stringify(record));
      unsavedRecords.delete(this.key);
    } catch {
      unsavedRecords.set(this.key, record);
    }
  }
}
