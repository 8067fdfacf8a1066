// This script bundles scripts and styles with esbuild, and reports which output is which.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";

const WEB = fileURLToPath(new URL("../..", import.meta.url));
const { hashed, classic, define, splitting, out, report } = JSON.parse(process.argv[2]);

const common = {
  absWorkingDir: WEB,
  bundle: true,
  // Paths go into the hashes, so they must not depend on where a linked folder really is.
  preserveSymlinks: true,
  minify: true,
  // These are the oldest browsers that Pyodide supports.
  target: ["chrome112", "firefox112", "safari16.4"],
  // The notices are gathered in licences.html.
  legalComments: "none",
  logLevel: "warning",
  define,
};

// Pyodide's loader fetches fixed file names, reports no progress and only logs a failure to
// instantiate. These two calls are therefore answered by `js/runtime/supplies.js`.
const pyodideLoader = {
  name: "pyodide-loader",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^(node:|ws$)/ }, () => ({ external: true }));
    onLoad({ filter: /pyodide\.mjs$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), {
        define: {
          fetch: "supplies.fetch",
          "WebAssembly.instantiateStreaming": "supplies.instantiate",
        },
      });
      const supplies = JSON.stringify(join(WEB, "js/runtime/supplies.js"));
      return { contents: `import { supplies } from ${supplies};\n${code}` };
    });
  },
};

// Of PyScript, the page needs only the core. Its plugins (editor, terminal, error banner) are left
// out, and so is the source of its Python package, which ships compiled in `stdlib.bin`.
const pyscriptCore = {
  name: "pyscript-core",
  setup({ onLoad, onResolve }) {
    onLoad({ filter: /@pyscript.core.src.plugins\.js$/ }, () => ({
      contents: "export default {}",
    }));
    onLoad({ filter: /@pyscript.core.src.stdlib\.js$/ }, () => ({
      contents: 'export const stdlib = "", optional = "";',
    }));
    onResolve({ filter: /^\.\.?\// }, ({ kind, importer }) =>
      kind === "dynamic-import" && /@pyscript|polyscript/.test(importer)
        ? { external: true }
        : null,
    );
  },
};

async function bundleHashed() {
  if (!hashed.length) return {};
  const { metafile } = await build({
    ...common,
    entryPoints: hashed,
    outdir: out,
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    format: "esm",
    splitting,
    metafile: true,
    loader: { ".py": "text", ".svg": "dataurl" },
    plugins: [pyodideLoader, pyscriptCore],
  });
  const entries = Object.entries(metafile.outputs).map(([file, { entryPoint, imports }]) => {
    const needs = imports.filter(({ kind }) => kind === "import-statement");
    return [entryPoint, [file, ...needs.map(({ path }) => path)].map((path) => basename(path))];
  });
  return Object.fromEntries(entries.filter(([entryPoint]) => hashed.includes(entryPoint)));
}

async function bundleClassic(source) {
  const { outputFiles } = await build({ ...common, entryPoints: [source], write: false });
  return [source, outputFiles[0].text];
}

try {
  const texts = Object.fromEntries(await Promise.all(classic.map(bundleClassic)));
  writeFileSync(report, JSON.stringify({ hashed: await bundleHashed(), classic: texts }));
} catch (error) {
  // esbuild has printed its own errors already.
  if (!error.errors) console.error(error);
  process.exit(1);
}
