// Handles worker requests with the engine and core that a built site ships.
// node in_pyodide.mjs ENGINE CORE REQUESTS RESPONSES [REST COLD]. Each request is a line of JSON.
import { readFileSync, writeFileSync } from "node:fs";
import { readArchive } from "../../overrides/scripts/runtime/archive.js";
import { Interpreter } from "../../overrides/scripts/runtime/interpreter.js";

const [engine, core, requests, responses, rest, cold] = process.argv.slice(2);
const readFiles = (/** @type {string} */ path) =>
  readArchive(new Uint8Array(readFileSync(path)).buffer);
const deferredCode = cold ? readFiles(cold) : undefined;
const python = await Interpreter.start(readFiles(engine), readFiles(core), { deferredCode });
if (rest) python.addFiles(readFiles(rest));
const lines = readFileSync(requests, "utf8").split("\n");
writeFileSync(responses, lines.map((line) => python.call(line)).join("\n"));
