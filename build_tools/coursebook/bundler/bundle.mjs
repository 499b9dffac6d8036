// Bundles scripts and styles: node bundle.mjs OUTPUT_DIRECTORY FILES_JSON ENTRY...
import { build } from "esbuild";

const [outdir, files, ...entryPoints] = process.argv.slice(2);

/** @type {import("esbuild").Plugin} Stubs a module that xz-decompress needs only in Node.js. */
const withoutNodeStreams = {
  name: "empty",
  setup(bundler) {
    bundler.onResolve({ filter: /^stream\/web$/ }, ({ path }) => ({ path, namespace: "empty" }));
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

await build({
  entryPoints,
  outdir,
  entryNames: "[name]",
  bundle: true,
  minify: true,
  charset: "utf8",
  legalComments: "none", // they are in the notices file
  target: ["chrome112", "firefox114", "safari16.4"],
  define: { FILES: files },
  plugins: [withoutNodeStreams],
});
