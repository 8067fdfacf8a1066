// PyScript assumes two things that a frame in someone else's page may lack.
import { script } from "./downloads.js";

const PROBE_MILLISECONDS = 3000;

export async function supplyMissingFeatures() {
  // The function is missing when the page around the frame is on plain http.
  crypto.randomUUID ??= () =>
    "10000000-1000-4000-8000-100000000000".replace(/[018]/g, (digit) =>
      (digit ^ (crypto.getRandomValues(new Uint8Array(1))[0] & (15 >> (digit / 4)))).toString(16),
    );
  if (!(await hasIndexedDB())) await script(import("fake-indexeddb/auto"), "a script");
}

/** Where storage is blocked, opening a database throws, fails later, or never answers. */
function hasIndexedDB() {
  return new Promise((resolve) => {
    const opening = indexedDB.open("firearms:probe");
    opening.onsuccess = () => {
      opening.result.close();
      resolve(true);
    };
    opening.onerror = (event) => {
      event.preventDefault();
      resolve(false);
    };
    setTimeout(resolve, PROBE_MILLISECONDS, false);
  }).catch(() => false);
}
