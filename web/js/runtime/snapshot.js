// A snapshot of Python's memory, with every module imported, makes later visits quicker. It is
// taken on the device, since it is larger than all the rest of the download.
import { SITE } from "../keys.js";
import { bytesOf } from "./downloads.js";

const CACHE = `firearms:${SITE.href}:snapshot`;
// The build defines SNAPSHOT_WORKER, a name that changes with all that goes into a snapshot.
const SNAPSHOT = new URL(`snapshot/${SNAPSHOT_WORKER}`, SITE).href;
const ATTEMPTS = `${SNAPSHOT}/attempts`;
// A device that cannot take or restore one stops trying until the next version.
const MOST_ATTEMPTS = 3;
const QUIET_MILLISECONDS = 1000;

const { dataset } = document.documentElement;

export async function storedSnapshot() {
  try {
    const response = await caches.match(SNAPSHOT, { cacheName: CACHE });
    return response && (await bytesOf(response));
  } catch {
    // A page with storage blocked, or on plain http, has no caches.
    return undefined;
  }
}

export async function discardSnapshot() {
  await (await caches.open(CACHE)).delete(SNAPSHOT);
}

/** It takes a missing snapshot, sets `data-snapshot` to "stored" or "none", and never rejects. */
export async function keepSnapshot() {
  let isStored = false;
  try {
    await untilQuiet();
    isStored = await navigator.locks.request(CACHE, takeIfMissing);
  } catch (error) {
    console.warn("No snapshot was taken, so later visits start as this one did.", error);
  }
  dataset.snapshot = isStored ? "stored" : "none";
}

async function takeIfMissing() {
  const cache = await caches.open(CACHE);
  const stored = (await cache.keys()).map(({ url }) => url);
  if (stored.includes(SNAPSHOT)) return true;
  const attempts = Number((await (await cache.match(ATTEMPTS))?.text()) ?? 0);
  if (attempts >= MOST_ATTEMPTS) return false;
  await Promise.all(stored.filter((url) => url !== ATTEMPTS).map((url) => cache.delete(url)));

  // The attempt is counted first, in case it takes the tab down. Leaving the page is not a failure.
  const count = (number) => cache.put(ATTEMPTS, new Response(`${number}`));
  const uncount = () => count(attempts);
  await count(attempts + 1);
  addEventListener("pagehide", uncount);
  await takeInWorker().finally(() => removeEventListener("pagehide", uncount));
  return true;
}

/** The worker would slow the page, so it takes each step only while the player does nothing. */
function takeInWorker() {
  const worker = new Worker(new URL(SNAPSHOT_WORKER, import.meta.url), { type: "module" });
  const { userAgent, platform, maxTouchPoints } = navigator;
  const device = { userAgent, platform, maxTouchPoints };
  worker.postMessage({ cache: CACHE, key: SNAPSHOT, device });
  const listening = new AbortController();
  let pause;
  onTouch(() => {
    pause ??= untilQuiet().then(() => (pause = undefined));
  }, listening.signal);
  return new Promise((resolve, reject) => {
    worker.onmessage = async ({ data }) => {
      if (data.failure) return reject(new Error(data.failure));
      if (data.isStored) return resolve();
      await pause;
      worker.postMessage("go on");
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? "Its script did not load."));
    };
  }).finally(() => {
    worker.terminate();
    listening.abort();
  });
}

function onTouch(listener, signal) {
  for (const type of ["pointerdown", "keydown", "input"]) {
    addEventListener(type, listener, { capture: true, signal });
  }
}

/** It resolves once the player has paused, and the page has nothing left to work out. */
async function untilQuiet() {
  const listening = new AbortController();
  let wasTouched;
  onTouch(() => {
    wasTouched = true;
  }, listening.signal);
  do {
    wasTouched = false;
    await new Promise((resolve) => setTimeout(resolve, QUIET_MILLISECONDS));
  } while (wasTouched || "working" in dataset);
  listening.abort();
}
