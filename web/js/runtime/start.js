// The page starts Python through this module.
import { resumeCollecting } from "./boot.js";
import { DownloadError } from "./downloads.js";
import { startPyodide } from "./pyodide.js";
import { runMain } from "./pyscript.js";
import { reloadIfOutdated } from "./stale.js";

export { keepSnapshot } from "./snapshot.js";

const DOWNLOAD_SHARE = 0.85;
const STALL_SECONDS = 30;

/**
 * Python is loaded, and runs `main.py`. `onProgress(fraction, label)` never goes backwards.
 * `onFailure(reason)` is called at most once, with a sentence for the player. It never rejects.
 */
export async function startPython({ onProgress, onFailure }) {
  const watchdog = watchForStall();
  let over = false;
  const report = (fraction, label) => {
    watchdog.reset();
    if (!over) onProgress(fraction, label);
  };
  try {
    await Promise.race([load(report), watchdog.stalled]);
  } catch (error) {
    over = true;
    console.error(error);
    onFailure(explain(error));
    if (error instanceof DownloadError) reloadIfOutdated();
  } finally {
    watchdog.stop();
  }
}

async function load(report) {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, or it is switched off, as in Lockdown Mode.");
  }
  // Benchmarks and scripts reach the interpreter this way too.
  globalThis.firearmsPython = startPyodide((share) =>
    report(share * DOWNLOAD_SHARE, share < 1 ? "Downloading Python" : "Starting Python"),
  );
  const started = globalThis.firearmsPython.then(() => report(0.95, "Reading the rules"));
  await Promise.all([started, runMain()]);
  resumeCollecting(await globalThis.firearmsPython);
  report(1, "Ready");
}

/** It counts ticks and not time, so that a tablet's sleep is not taken for a stall. */
function watchForStall() {
  let idle = 0;
  let timer;
  const stalled = new Promise((_, reject) => {
    timer = setInterval(() => {
      if (++idle < STALL_SECONDS) return;
      reject(new Error(`Loading stalled: nothing arrived for ${STALL_SECONDS} seconds.`));
    }, 1000);
  });
  const reset = () => {
    idle = 0;
  };
  return { stalled, reset, stop: () => clearInterval(timer) };
}

function explain(error) {
  const message = String(error?.message ?? error).trim();
  if (error?.name === "PythonError") return `Python stopped with ${message.split("\n").at(-1)}`;
  if (error instanceof DownloadError || error?.name === "Error") return message;
  return `This browser could not start Python (${message}).`;
}
