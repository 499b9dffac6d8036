// Runs a script in a built engine: node run_python.mjs ENGINE LIBRARY SCRIPT OUTPUT_DIRECTORY
// The files that the script writes under /out are copied to OUTPUT_DIRECTORY.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { Interpreter } from "../../../overrides/scripts/runtime/interpreter.js";

const [engine, library, script, outputDirectory] = process.argv.slice(2);

/** @param {string} directory */
function readDirectory(directory) {
  const paths = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(
    paths.map((path) => [relative(directory, path).replaceAll("\\", "/"), readFileSync(path)]),
  );
}

const python = await Interpreter.start(readDirectory(engine), readDirectory(library));
const { FS } = python.module;
FS.mkdir("/out");
python.run(readFileSync(script, "utf8"));

/** @param {string} path */
function copyOutput(path) {
  mkdirSync(join(outputDirectory, path), { recursive: true });
  for (const name of FS.readdir(`/out/${path}`).slice(2)) {
    const child = `${path}/${name}`;
    if (FS.isDir(FS.stat(`/out/${child}`).mode)) copyOutput(child);
    else writeFileSync(join(outputDirectory, child), FS.readFile(`/out/${child}`));
  }
}
copyOutput(".");
