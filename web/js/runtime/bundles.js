// A bundle holds Python packages that are fetched only when needed. `site_build/optional.py` lists
// them.
import { importFrom, store } from "./boot.js";
import { download } from "./downloads.js";

const loading = new Map();
const loaded = new Set();

export const hasBundle = (name) => loaded.has(name);

/** A bundle's packages become importable. A failed call can be repeated. */
export function loadBundle(name) {
  if (!loading.has(name)) {
    loading.set(name, addBundle(name));
    loading.get(name).catch(() => loading.delete(name));
  }
  return loading.get(name);
}

async function addBundle(name) {
  const [pyodide, archive] = await Promise.all([globalThis.firearmsPython, download(name)]);
  store(pyodide.FS, name, archive);
  importFrom(pyodide, name);
  loaded.add(name);
}
