// Checks the parts of the layering of overrides/scripts that Biome cannot express.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { test } from "node:test";

const ROOT_URL = new URL("../../", import.meta.url);
const SCRIPTS_URL = new URL("overrides/scripts/", ROOT_URL);
const { overrides } = JSON.parse(readFileSync(new URL("biome.json", ROOT_URL), "utf8"));
const sources = globSync("*/**/*.{js,ts}", { cwd: SCRIPTS_URL })
  .map((path) => path.replaceAll("\\", "/"))
  .map((path) => ({
    path,
    directory: path.split("/")[0],
    text: readFileSync(new URL(path, SCRIPTS_URL), "utf8"),
  }));
// entries/ is the top layer, so it may import from every directory.
const restrictedSources = sources.filter(({ directory }) => directory !== "entries");

const findImportPatterns = (directory) =>
  overrides.find(({ includes }) => includes.includes(`overrides/scripts/${directory}/**`))?.linter
    .rules.style.noRestrictedImports.options.patterns[0].group;

test("every directory has an import rule in biome.json", () => {
  assert.ok(restrictedSources.length > 0);
  for (const { directory } of restrictedSources) {
    assert.ok(findImportPatterns(directory), `${directory}/ is in no layer`);
  }
});

test("type imports refer only to the same directory or a lower layer", () => {
  for (const { path, directory, text } of restrictedSources) {
    for (const [, specifier] of text.matchAll(/\bimport\("(\.[^"]+)"\)/g)) {
      const [target] = join(dirname(path), specifier).split("/");
      const isLowerLayer = findImportPatterns(directory)?.includes(`!../${target}/*`);
      assert.ok(target === directory || isLowerLayer, `${path} imports ${specifier}`);
    }
  }
});

test("only material/ uses Material's selectors and observables", () => {
  const pattern = /\bmd-[a-z]|document\$|location\$|__(?:config|search|drawer|toc)\b|headerlink/;
  for (const { path, directory, text } of sources) {
    if (directory !== "material") assert.equal(pattern.exec(text)?.[0], undefined, path);
  }
});
