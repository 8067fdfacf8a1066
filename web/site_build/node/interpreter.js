// This script cuts Pyodide's interpreter down to what its own JavaScript calls. The interpreter
// exports some 9,700 symbols for compiled extension modules, of which the site has none. They keep
// unused code alive, and each is entered in a table at every start.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import binaryen from "binaryen";

const { pyodide, callers, out } = JSON.parse(process.argv[2]);
const DECLARATION = /var ([\w$]+)=Module\["\1"\]=(?:wasmExports\["[\w$]+"\]|\d+);/g;
// The stock build has these. With more, Binaryen could write what an older browser cannot read.
const FEATURES =
  "BulkMemory BulkMemoryOpt ExceptionHandling Multivalue MutableGlobals NontrappingFPToInt ReferenceTypes SignExt";

const glue = readFileSync(join(pyodide, "pyodide.asm.js"), "utf8");
const scripts = [glue.replace(DECLARATION, ""), ...callers.map((file) => readFileSync(file))];
const mentioned = new Set(scripts.join("\n").match(/[\w$]+/g));
writeFileSync(
  join(out, "pyodide.asm.js"),
  glue.replace(DECLARATION, (declaration, name) => (mentioned.has(name) ? declaration : "")),
);

const wasm = readFileSync(join(pyodide, "pyodide.asm.wasm"));
const stock = new WebAssembly.Module(wasm);
// The module imports the addresses of some of its own symbols.
for (const { name } of WebAssembly.Module.imports(stock)) mentioned.add(name);

const module = binaryen.readBinary(wasm);
module.setFeatures(FEATURES.split(" ").reduce((all, name) => all | binaryen.Features[name], 0));
for (const { name } of WebAssembly.Module.exports(stock)) {
  if (!mentioned.has(name) && !mentioned.has(`_${name}`)) module.removeExport(name);
}
module.runPasses(["remove-unused-module-elements"]);
writeFileSync(join(out, "pyodide.asm.wasm"), module.emitBinary());
