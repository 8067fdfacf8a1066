// Starts Pyodide: from the memory snapshot if the service worker has stored it, and otherwise
// from compiled modules.
import { addressOf, download, fetchFile, follow, script, sizeOf } from "./downloads.js";
import { environment, PACKAGES_PATH, setTrampoline } from "./layout.js";
import { supplies } from "./supplies.js";

const sum = (numbers) => numbers.reduce((a, b) => a + b);

/** `onDownload` hears what share of the bytes has arrived. */
export async function startPyodide(onDownload) {
  const received = { wasm: 0, stdlib: 0, packages: 0 };
  const total = sum(Object.keys(received).map(sizeOf));
  const counter = (key) => (bytes) => {
    received[key] = Math.max(received[key], bytes);
    onDownload(sum(Object.values(received)) / total);
  };
  const [snapshot, wasm, stdlib, packages, { loadPyodide }] = await Promise.all([
    storedSnapshot(),
    fetchFile("wasm", (response) => compileWasm(response, counter("wasm"))),
    download("stdlib", counter("stdlib")),
    download("packages", counter("packages")),
    script(import("pyodide"), "Python"),
    script(import(addressOf("glue")), "Python"),
  ]);
  const files = { loadPyodide, wasm, stdlib, packages };

  if (snapshot) {
    try {
      return await restore(files, snapshot);
    } catch (error) {
      console.warn("The snapshot would not restore, so Python starts afresh.", error);
    }
  }
  const pyodide = await boot(files);
  document.documentElement.dataset.start = "modules";
  return pyodide;
}

async function compileWasm(response, onReceived) {
  const arrived = follow("wasm", response.clone(), (chunk, at) => onReceived(at + chunk.length));
  // Streaming compiles during the download, but insists on the right content type.
  const compiled =
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : response.arrayBuffer().then(WebAssembly.compile);
  // A broken download also fails to compile, and is the better explanation.
  compiled.catch(() => {});
  await arrived;
  return compiled;
}

async function storedSnapshot() {
  try {
    const response = await caches.match(addressOf("snapshot"), { ignoreVary: true });
    return await response?.arrayBuffer();
  } catch {
    // Frames with storage blocked, and pages on plain http, have no caches.
    return undefined;
  }
}

async function restore(files, snapshot) {
  if (snapshot.byteLength !== sizeOf("snapshot")) throw new Error("It has the wrong size.");
  const pyodide = await boot(files, { _loadSnapshot: snapshot });
  setTrampoline(pyodide);
  // The snapshot froze the generator's state, which every visitor would otherwise share.
  const random = pyodide.pyimport("random");
  random.seed();
  random.destroy();
  document.documentElement.dataset.start = "snapshot";
  return pyodide;
}

function boot({ loadPyodide, wasm, stdlib, packages }, options = {}) {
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
      env: environment(),
      fsInit: (FS) => FS.writeFile(PACKAGES_PATH, packages, { canOwn: true }),
      ...options,
    }).then(resolve, reject);
  });
}
