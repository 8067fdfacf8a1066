// This script cuts Pyodide's interpreter down to what it needs by itself. The stock one is built to
// be linked with compiled extension modules, of which the site has none, and pays for that in every
// download and at every start.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import binaryen from "binaryen";
import { transformSync } from "esbuild";

const { pyodide, callers, out } = JSON.parse(process.argv[2]);
// The stock build has these. With more, Binaryen could write what an older browser cannot read.
const FEATURES =
  "BulkMemory BulkMemoryOpt ExceptionHandling Multivalue MutableGlobals NontrappingFPToInt ReferenceTypes SignExt";
const RELOCATE = "__wasm_apply_data_relocs";

// These match parts of Emscripten's script.
const FROM_WASM = /var ([\w$]+)=Module\["\1"\]=(?:wasmExports\["[\w$]+"\]|\d+);/g;
const FROM_LIBRARY = /(?<=[;}])Module\["([\w$]+)"\]=\1;/g;
const SIGNATURE = /(?<=[;}])[\w$]+\.sig="\w+";/g;
const INDEXING_FOR_LINKS = /updateGOT\(relocated,replace\);|updateTableMap\(0,wasmTable.length\)/g;
const OFFERED_TO_WASM = /(?<=var wasmImports=\{)[^}]+/;
const BODY = /(?<=var moduleRtn;).*(?=return moduleRtn;)/s;
const WORD = /[\w$]+/g;
const PROPERTY = /(?<=\.|\[")[\w$]+/g;

const read = (file) => readFileSync(file, "utf8");
const namesIn = (items) => new Set(items.map(({ name }) => name));
const found = (pattern, script) =>
  new Set([script, ...callers.map(read)].join("\n").match(pattern));

/** A declaration goes if its name is no `usage` in the rest of the script, or in a caller. */
function dropUnused(script, declaration, usage) {
  const used = found(usage, script.replace(declaration, ""));
  return script.replace(declaration, (whole, name) => (used.has(name) ? whole : ""));
}

/** The module exports some 9,700 symbols, which keep unused code alive. */
function pruneWasm(wasm, script) {
  const stock = new WebAssembly.Module(wasm);
  // The module imports the addresses of some of its own symbols.
  const used = new Set([...found(WORD, script), ...namesIn(WebAssembly.Module.imports(stock))]);
  const module = binaryen.readBinary(relocated(wasm, stock, script));
  module.setFeatures(FEATURES.split(" ").reduce((all, name) => all | binaryen.Features[name], 0));
  for (const name of namesIn(WebAssembly.Module.exports(stock))) {
    if (!used.has(name) && !used.has(`_${name}`)) module.removeExport(name);
  }
  module.removeExport(RELOCATE);
  module.addFunction("nothing", binaryen.none, binaryen.none, [], module.nop());
  module.addFunctionExport("nothing", RELOCATE);
  module.runPasses(["remove-unused-module-elements"]);
  return module.emitBinary();
}

/**
 * Half a megabyte of code fills in the pointers among the module's data. The script always puts the
 * data at the same address, so that code is run once, here, and its result is kept.
 */
function relocated(wasm, module, script) {
  const memory = new WebAssembly.Memory({ initial: 320, maximum: 65536 });
  const standIns = {
    memory: () => memory,
    table: () => new WebAssembly.Table({ initial: 65536, element: "anyfunc" }),
    tag: () => new WebAssembly.Tag({ parameters: ["i32"] }),
    function: () => () => {},
    global(name) {
      const [, declaration, value] = script.match(`var _${name}=([^;]*?)(\\d+)\\)?;`) ?? [];
      const mutable = !declaration?.includes("mutable:false");
      return new WebAssembly.Global({ value: "i32", mutable }, value);
    },
  };
  const imports = {};
  for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
    imports[from] = { ...imports[from], [name]: standIns[kind](name) };
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  const data = Buffer.from(memory.buffer);
  const before = Buffer.from(data);
  exports[RELOCATE]();
  const differs = (byte, at) => byte !== before[at];
  const changed = [data.findIndex(differs), data.findLastIndex(differs) + 1];
  const result = Buffer.from(wasm);
  result.set(data.subarray(...changed), wasm.indexOf(before.subarray(...changed)));
  return result;
}

/** Most of the script is Emscripten's library for graphics and sound, which Python never calls. */
function pruneScript(script, wasm) {
  const imported = namesIn(WebAssembly.Module.imports(new WebAssembly.Module(wasm)));
  const isImported = (entry) => imported.has(entry.split(":")[0]);
  const unlinked = dropUnused(script, FROM_LIBRARY, PROPERTY)
    .replace(OFFERED_TO_WASM, (entries) => entries.split(",").filter(isImported).join())
    .replace(SIGNATURE, "")
    .replace(INDEXING_FOR_LINKS, "");
  // esbuild drops unused code only from the top of a module, and only if no `eval` could name it.
  const options = { format: "esm", minifyWhitespace: true, define: { eval: "globalThis.eval" } };
  return unlinked.replace(
    BODY,
    (body) => transformSync(body, { ...options, treeShaking: true }).code,
  );
}

const script = dropUnused(read(join(pyodide, "pyodide.asm.js")), FROM_WASM, WORD);
const wasm = pruneWasm(readFileSync(join(pyodide, "pyodide.asm.wasm")), script);
writeFileSync(join(out, "pyodide.asm.wasm"), wasm);
writeFileSync(join(out, "pyodide.asm.js"), pruneScript(script, wasm));
