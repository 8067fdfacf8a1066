// The page, and the worker that takes its snapshot, both fetch and boot Python from here.
import { addressOf, download, fetchFile, follow, script, sizeOf, storedCopy } from "./downloads.js";
import { supplies } from "./supplies.js";

export const EMBED_ARCHIVES = ["stdlib", "libraries", "calculator"];
export const APP_ARCHIVES = [...EMBED_ARCHIVES, "tools"];

export const pathOf = (archive) => `/lib/${archive}.zip`;

const sum = (numbers) => numbers.reduce((a, b) => a + b);

/** `onDownload` hears what share of the bytes has arrived. */
export async function fetchPython(names, onDownload = () => {}) {
  const received = Object.fromEntries(["wasm", ...names].map((key) => [key, 0]));
  const total = sum(Object.keys(received).map(sizeOf));
  const counter = (key) => (bytes) => {
    received[key] = Math.max(received[key], bytes);
    onDownload(sum(Object.values(received)) / total);
  };
  const [wasm, { loadPyodide }, , ...archives] = await Promise.all([
    fetchWasm(counter("wasm")),
    script(import("pyodide"), "Python"),
    script(import(addressOf("glue")), "Python"),
    ...names.map(async (name) => [name, await download(name, counter(name))]),
  ]);
  return { wasm, loadPyodide, archives: Object.fromEntries(archives) };
}

async function fetchWasm(onReceived) {
  const stored = await storedCopy("wasm");
  if (stored) return compile(stored).finally(() => onReceived(sizeOf("wasm")));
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
export function boot({ loadPyodide, wasm, archives: { stdlib, ...others } }, options = {}) {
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
        for (const [name, bytes] of Object.entries(others)) {
          FS.writeFile(pathOf(name), bytes, { canOwn: true });
        }
      },
      ...options,
    }).then(resolve, reject);
  });
}

/** Boots with nothing imported yet. */
export async function bootAfresh(files, options) {
  const pyodide = await boot(files, options);
  // Collecting waits for `resumeCollecting`, since it finds nothing to free among new modules.
  call(pyodide, "gc", "disable");
  if (files.archives.tools) importFrom(pyodide, "tools");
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
