// The service worker. The build defines PRECACHE, with the build's id and its files.
import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute, setCatchHandler } from "workbox-routing";

const { scope } = self.registration;

/** Caches are named by scope, since other sites and other copies of this one share the origin. */
function precache(kind) {
  const controller = new PrecacheController({ cacheName: `firearms:${scope}:${kind}` });
  controller.addToCacheList(PRECACHE[kind]);
  return controller;
}

const required = precache("required");
// The snapshot only makes starting quicker. Pages read it straight from the cache.
const optional = precache("optional");

registerRoute(new PrecacheRoute(required, { ignoreURLParametersMatching: [/.*/] }));
// A page that was evicted from the cache, and has changed on the server, fails its checksum.
setCatchHandler(({ request }) => fetch(request));

self.addEventListener("install", (event) => event.waitUntil(install(event)));

async function install(event) {
  const cache = await caches.open(required.strategy.cacheName);
  const before = new Set((await cache.keys()).map(({ url }) => url));
  try {
    await required.install(event);
  } catch (error) {
    // On a full disk, give the room back: the player's saves need it more.
    if (error.name === "QuotaExceededError") {
      const added = (await cache.keys()).filter(({ url }) => !before.has(url));
      await Promise.all(added.map((request) => cache.delete(request)));
    }
    throw error;
  }
  await fillGaps(optional);
}

let accepted = false;

self.addEventListener("activate", (event) => event.waitUntil(activate(event)));

async function activate(event) {
  await Promise.all([required.activate(event), optional.activate(event)]);
  await self.clients.claim();
  if (!accepted) return;
  for (const tab of await self.clients.matchAll()) tab.postMessage({ updated: scope });
}

self.addEventListener("message", (event) => {
  if (event.data === "apply") {
    accepted = true;
    event.waitUntil(self.skipWaiting());
  } else if (event.data === "check") {
    event.waitUntil(check(event));
  }
});

/** Another site on the origin may have emptied our cache, so having installed proves nothing. */
async function check(event) {
  const complete = await fillGaps(required);
  event.ports[0].postMessage({ build: PRECACHE.build, complete });
  await fillGaps(optional);
}

/** Fetches what the cache lacks, and says whether it now holds everything. */
async function fillGaps(controller) {
  try {
    const cache = await caches.open(controller.strategy.cacheName);
    const stored = new Set((await cache.keys()).map(({ url }) => url));
    for (const [url, key] of controller.getURLsToCacheKeys()) {
      if (stored.has(key)) continue;
      const integrity = controller.getIntegrityForCacheKey(key);
      await cache.put(key, await fetch(url, { integrity, cache: "no-cache" }));
    }
    return true;
  } catch (error) {
    console.warn("Not everything could be cached.", error);
    return false;
  }
}
