// The Node.js steps of engine.py: node engine.mjs COMMAND INPUT OUTPUT [SYMBOLS]
import { readFileSync, writeFileSync } from "node:fs";
import { transform } from "esbuild";
import { minify } from "terser";

const [command, input, output, symbolsFile] = process.argv.slice(2);

/** Write the glue with one statement per line, so that engine.py can edit it by pattern. */
async function formatGlue() {
  const { code } = await transform(readFileSync(input), { format: "esm" });
  writeFileSync(output, code);
}

/** Write a minified script that defines `engine` and behaves as in a worker, even in Node.js. */
async function minifyGlue() {
  const { code } = await transform(readFileSync(input), {
    format: "iife",
    globalName: "engine",
    define: {
      "import.meta.url": '""',
      "globalThis.process": "undefined",
      "globalThis.WorkerGlobalScope": "true",
    },
  });
  const minified = await minify(code, { compress: { passes: 3 }, mangle: { eval: true } });
  writeFileSync(output, minified.code ?? "");
}

/**
 * Write the wasm with only the exports listed in SYMBOLS and the code reachable from them.
 * Then overwrite SYMBOLS with the result's imports, exports and function table.
 */
async function stripWasm() {
  const { default: binaryen } = await import("binaryen");
  const usedExports = new Set(JSON.parse(readFileSync(symbolsFile, "utf8")));
  const fullWasm = readFileSync(input);
  const compiled = new WebAssembly.Module(fullWasm);
  const original = binaryen.readBinary(fullWasm);
  original.setFeatures(selectFeatures(binaryen.Features));
  for (const { name } of WebAssembly.Module.exports(compiled)) {
    if (!usedExports.has(name)) original.removeExport(name);
  }
  original.runPasses(["remove-unused-module-elements"]);
  const module = binaryen.parseText(shareIndirectCalls(original.emitStackIR()));
  module.setFeatures(selectFeatures(binaryen.Features));
  // Emscripten reads this section, which the text format cannot represent.
  const [linking] = WebAssembly.Module.customSections(compiled, "dylink.0");
  module.addCustomSection("dylink.0", new Uint8Array(linking));
  const strippedWasm = new Uint8Array(module.emitBinary());
  writeFileSync(output, strippedWasm);
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(strippedWasm)).map(
    ({ name }) => name,
  );
  writeFileSync(symbolsFile, JSON.stringify({ imports, ...getFunctionIndexes(binaryen, module) }));
}

/**
 * Route all indirect calls through one wrapper function per signature.
 *
 * Chrome speculatively inlines the few targets that it has seen at a call site, and deoptimizes
 * on a new one. CPython's main loop would be recompiled repeatedly, at 150 ms each, during the
 * reader's first interactions. A shared call site is megamorphic, so V8 does not speculate.
 * See https://v8.dev/blog/wasm-speculative-optimizations
 * @param {string} text a module in the text format, with one instruction per line
 */
function shareIndirectCalls(text) {
  /** @type {Map<string, string>} */
  const shared = new Map();
  const rewritten = text.replace(/^ +call_indirect \S+ \(type \$(\w+)\)$/gm, (call, type) => {
    shared.set(type, call);
    return `call $by_pointer_${type}`;
  });
  if (!shared.size) throw new Error("Binaryen's output has no call_indirect in the expected form");
  const functions = Array.from(shared, ([type, call]) => {
    const signature = RegExp(`\\(type \\$${type} \\(func(?: \\(param (.*?)\\))?(.*)\\)\\)`);
    const [, parameterTypes = "", result] = text.match(signature) ?? [];
    const parameters = [...(parameterTypes.match(/\S+/g) ?? []), "i32"]; // the pointer comes last
    const loads = parameters.map((_, index) => `local.get ${index}`).join(" ");
    return `(func $by_pointer_${type} (param ${parameters.join(" ")})${result} ${loads}${call})`;
  });
  return `${rewritten.slice(0, rewritten.lastIndexOf(")"))}${functions.join("\n")})`;
}

/**
 * Return the index of each export and table entry among the module's defined functions.
 * @param {typeof import("binaryen").default} binaryen
 * @param {InstanceType<typeof import("binaryen").default.Module>} module
 */
function getFunctionIndexes(binaryen, module) {
  const functions = Array.from({ length: module.getNumFunctions() }, (_, index) =>
    binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
  );
  const indexes = new Map(
    functions.filter(({ body }) => body).map(({ name }, index) => [name, index]),
  );
  const exports = Array.from({ length: module.getNumExports() }, (_, index) =>
    binaryen.getExportInfo(module.getExportByIndex(index)),
  );
  const table = binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0)).data;
  return {
    exports: Object.fromEntries(exports.map(({ name, value }) => [name, indexes.get(value)])),
    table: table.flatMap((name) => indexes.get(name) ?? []),
  };
}

/**
 * Return the features that Pyodide uses. With more, Binaryen emits code that older browsers reject.
 * @param {typeof import("binaryen").default.Features} all
 */
function selectFeatures(all) {
  return (
    all.MutableGlobals |
    all.NontrappingFPToInt |
    all.BulkMemory |
    all.BulkMemoryOpt |
    all.SignExt |
    all.ExceptionHandling |
    all.ReferenceTypes |
    all.Multivalue
  );
}

/** @type {Record<string, () => Promise<void>>} */
const commands = { format: formatGlue, minify: minifyGlue, strip: stripWasm };
await commands[command]();
