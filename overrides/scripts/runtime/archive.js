/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} ArchiveFiles file contents by path */

const NEWLINE = 10;

/**
 * Parse the format that coursebook/bundler/archive.py writes: one line of JSON that lists
 * `[path, size]` pairs, followed by the concatenated contents.
 * @param {ArrayBuffer} buffer
 * @returns {ArchiveFiles} views of `buffer`, not copies
 */
export function readArchive(buffer) {
  const bytes = new Uint8Array(buffer);
  let offset = bytes.indexOf(NEWLINE) + 1;
  const files = new Map();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)))) {
    files.set(path, bytes.subarray(offset, offset + size));
    offset += size;
  }
  if (offset !== bytes.length) {
    throw new Error(`the archive has ${bytes.length} bytes, but its index describes ${offset}`);
  }
  return files;
}
