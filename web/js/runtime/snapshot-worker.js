// This worker boots a second Python away from the page's thread, imports everything, and stores its
// memory.
import beforeSnapshot from "../../before_snapshot.py";
import { bootAfresh, fetchPython } from "./boot.js";
import { setTrampoline } from "./trampoline.js";

self.onmessage = ({ data }) =>
  take(data).then(
    () => postMessage({ isStored: true }),
    (error) => postMessage({ failure: String(error) }),
  );

const leaveToGoOn = () =>
  new Promise((resolve) => {
    self.onmessage = resolve;
    postMessage({});
  });

async function take({ cache, key, device }) {
  // Pyodide knows an iPad by the page's values, which a worker's differ from, and then avoids the
  // modules that would crash it. It looks as soon as it is imported, so this comes first.
  for (const [name, value] of Object.entries(device)) {
    Object.defineProperty(navigator, name, { value });
  }
  const files = await fetchPython({ hasTools: true });
  await leaveToGoOn();
  const pyodide = await bootAfresh(files, { _makeSnapshot: true });
  pyodide.runPython(beforeSnapshot);
  do await leaveToGoOn();
  while (!pyodide.runPython("next(steps, True)"));
  setTrampoline(pyodide, { portable: true });
  const snapshot = pyodide.makeMemorySnapshot();

  // The player's saves and the next update need the room more.
  const { quota, usage } = (await navigator.storage?.estimate?.()) ?? {};
  if (quota - usage < 2 * snapshot.length) throw new Error("Storage is nearly full.");
  await (await caches.open(cache)).put(key, new Response(snapshot));
}
