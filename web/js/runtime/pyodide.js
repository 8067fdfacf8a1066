// Pyodide starts from the memory snapshot if this device has taken one, and otherwise from compiled
// modules.
import { boot, bootAfresh, call, fetchPython } from "./boot.js";
import { discardSnapshot, storedSnapshot } from "./snapshot.js";
import { setTrampoline } from "./trampoline.js";

const { dataset } = document.documentElement;

/** `onDownload` hears what share of the bytes has arrived. */
export async function startPyodide(onDownload) {
  const isEmbed = dataset.page === "embed.html";
  const [snapshot, files] = await Promise.all([
    isEmbed ? undefined : storedSnapshot(),
    fetchPython({ hasTools: !isEmbed, onDownload }),
  ]);
  if (snapshot) {
    // A failed download is no reason to discard the snapshot.
    await files.tools;
    try {
      return await restore(files, snapshot);
    } catch (error) {
      console.warn("The snapshot would not restore, so Python starts afresh.", error);
      await discardSnapshot();
    }
  }
  dataset.start = "modules";
  return bootAfresh(files);
}

async function restore(files, snapshot) {
  dataset.start = "snapshot";
  const pyodide = await boot(files, { _loadSnapshot: snapshot });
  setTrampoline(pyodide);
  // The snapshot froze the generator's state, which every visit would otherwise share.
  call(pyodide, "random", "seed");
  return pyodide;
}
