// Deflated JSON in base64: the encoding of a page's payload and of a link's state.
import { unzlibSync } from "fflate";

export const LINK_PREFIX = "#state=";

/** @param {string} base64 */
export function decodeBase64(base64) {
  const native = /** @type {any} */ (Uint8Array).fromBase64;
  if (native) return /** @type {Uint8Array<ArrayBuffer>} */ (native(base64));
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/**
 * Decode synchronously, because each chunk of a stream would wait for the layout of a loading page.
 * @param {string} base64
 */
export function decodePayload(base64) {
  return JSON.parse(new TextDecoder().decode(unzlibSync(decodeBase64(base64))));
}

/**
 * Decode with a stream, which verifies the checksum and so rejects a corrupt link.
 * @param {string} encoded
 */
export async function decodeLink(encoded) {
  const bytes = decodeBase64(encoded.replaceAll("-", "+").replaceAll("_", "/"));
  const deflated = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response(deflated.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @param {unknown} value */
export async function encodeLink(value) {
  const json = /** @type {ReadableStream} */ (new Response(JSON.stringify(value)).body);
  const deflated = new Response(json.pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await deflated.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
