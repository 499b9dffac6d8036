// Decompresses one xz stream as its chunks arrive, off the main thread.
import { XzReadableStream } from "xz-decompress";

/** @import {UnpackInput, UnpackOutput} from "../../runtime/worker-messages.js" */

/** @param {UnpackOutput} output */
const postOutput = (output) => self.postMessage(output, { transfer: output ? [output] : [] });

const compressedStream = new ReadableStream({
  start(controller) {
    self.onmessage = (/** @type {MessageEvent<UnpackInput>} */ { data }) =>
      data ? controller.enqueue(data) : controller.close();
  },
});

new Response(new XzReadableStream(compressedStream))
  .arrayBuffer()
  .then(postOutput, () => postOutput(null));
