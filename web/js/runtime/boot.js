// The page, and the worker that takes its snapshot, both fetch and boot Python from here.
import { addressOf, download, fetchFile, follow, script, sizeOf, storedCopy } from "./downloads.js";
import { supplies } from "./supplies.js";

const ARCHIVES = ["stdlib", "libraries", "calculator"];

const pathOf = (archive) => `/lib/${archive}.zip`;

export const store = (FS, archive, bytes) => FS.writeFile(pathOf(archive), bytes, { canOwn: true });

const sum = (numbers) => numbers.reduce((a, b) => a + b);

/**
 * `onDownload` hears what share of the bytes has arrived. The full page's `tools` are only
 * promised: they download while the interpreter boots, when the network would be idle.
 */
export async function fetchPython({ hasTools, onDownload = () => {} }) {
  const keys = ["wasm", ...ARCHIVES, ...(hasTools ? ["tools"] : [])];
  const received = Object.fromEntries(keys.map((key) => [key, 0]));
  const total = sum(keys.map(sizeOf));
  const counter = (key) => (bytes) => {
    received[key] = Math.max(received[key], bytes);
    onDownload(sum(Object.values(received)) / total);
  };
  const first = Promise.all([
    fetchWasm(counter("wasm")),
    script(import("pyodide"), "Python"),
    script(import(addressOf("glue")), "Python"),
    ...ARCHIVES.map(async (name) => [name, await download(name, counter(name))]),
  ]);
  const tools = hasTools ? download("tools", counter("tools"), first) : undefined;
  // Its failure is reported when it is awaited.
  tools?.catch(() => {});
  const [wasm, { loadPyodide }, , ...archives] = await first;
  return { wasm, loadPyodide, archives: Object.fromEntries(archives), tools };
}

async function fetchWasm(onReceived) {
  const stored = await storedCopy("wasm", onReceived);
  if (stored) return compile(stored);
  return fetchFile("wasm", async (response) => {
    const arrived = follow("wasm", response.clone(), (chunk, at) => onReceived(at + chunk.length));
    const compiled = compile(response);
    // A broken download also fails to compile, and is the better explanation.
    compiled.catch(() => {});
    await arrived;
    return compiled;
  });
}

/** Streaming compiles during the download, but insists on the right content type. */
const compile = (response) =>
  response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : response.arrayBuffer().then(WebAssembly.compile);

/** `options` go to `loadPyodide`. */
export async function boot(files, options) {
  const pyodide = await bootInterpreter(files, options);
  if (files.tools) store(pyodide.FS, "tools", await files.tools);
  return pyodide;
}

function bootInterpreter({ loadPyodide, wasm, archives: { stdlib, ...others } }, options) {
  return new Promise((resolve, reject) => {
    supplies.fetch = async () => ({ ok: true, arrayBuffer: () => stdlib.buffer });
    supplies.instantiate = (_response, imports) =>
      WebAssembly.instantiate(wasm, imports).then(
        (instance) => ({ instance, module: wasm }),
        reject,
      );
    loadPyodide({
      indexURL: new URL(".", import.meta.url).href,
      lockFileContents: PYODIDE_LOCK,
      env: { PYTHONPATH: ["libraries", "calculator"].map(pathOf).join(":") },
      fsInit(FS) {
        for (const [name, bytes] of Object.entries(others)) store(FS, name, bytes);
      },
      ...options,
    }).then(resolve, reject);
  });
}

/** Python boots with nothing imported yet. */
export async function bootAfresh(files, options) {
  const pyodide = await boot(files, options);
  // Collecting waits for `resumeCollecting`, since it finds nothing to free among new modules.
  call(pyodide, "gc", "disable");
  call(pyodide, "archive_finder", "replace_zipimporter");
  if (files.tools) importFrom(pyodide, "tools");
  return pyodide;
}

/** Garbage collections from now on skip all that has been loaded. */
export function resumeCollecting(pyodide) {
  call(pyodide, "gc", "freeze");
  call(pyodide, "gc", "enable");
}

export const importFrom = (pyodide, archive) =>
  call(pyodide, "archive_finder", "add", pathOf(archive));

export function call(pyodide, moduleName, functionName, ...values) {
  const module = pyodide.pyimport(moduleName);
  module[functionName](...values);
  module.destroy();
}
