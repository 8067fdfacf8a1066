// This is the service worker. The build defines PRECACHE, with the build's id and its files.
import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute, setCatchHandler } from "workbox-routing";

const { scope } = self.registration;

// The cache is named by scope, since other sites and other copies of this one share the origin.
const precache = new PrecacheController({ cacheName: `firearms:${scope}:required` });
precache.addToCacheList(PRECACHE.files);

registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/.*/] }));
// A page that was evicted from the cache, and has changed on the server, fails its checksum.
setCatchHandler(({ request }) => fetch(request));

self.addEventListener("install", (event) => event.waitUntil(install(event)));

async function install(event) {
  const cache = await caches.open(precache.strategy.cacheName);
  const before = new Set((await cache.keys()).map(({ url }) => url));
  try {
    await precache.install(event);
  } catch (error) {
    // On a full disk, give the room back: the player's saves need it more.
    if (error.name === "QuotaExceededError") {
      const added = (await cache.keys()).filter(({ url }) => !before.has(url));
      await Promise.all(added.map((request) => cache.delete(request)));
    }
    throw error;
  }
}

let accepted = false;

self.addEventListener("activate", (event) => event.waitUntil(activate(event)));

async function activate(event) {
  await precache.activate(event);
  // Version 1.0 kept a downloaded snapshot here.
  await caches.delete(`firearms:${scope}:optional`);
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
  const complete = await fillGaps();
  event.ports[0].postMessage({ build: PRECACHE.build, complete });
}

/** It fetches what the cache lacks, and says whether that now holds everything. */
async function fillGaps() {
  try {
    const cache = await caches.open(precache.strategy.cacheName);
    const stored = new Set((await cache.keys()).map(({ url }) => url));
    for (const [url, key] of precache.getURLsToCacheKeys()) {
      if (stored.has(key)) continue;
      const integrity = precache.getIntegrityForCacheKey(key);
      await cache.put(key, await fetch(url, { integrity, cache: "no-cache" }));
    }
    return true;
  } catch (error) {
    console.warn("Not everything could be cached.", error);
    return false;
  }
}
