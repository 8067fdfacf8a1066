// The page installs and follows the service worker from here.
import { buildOf } from "../runtime/stale.js";

/**
 * The service worker is installed and followed. `onStatus` hears "caching", "ready" or
 * "unavailable". `onUpdate(apply)` is called when a newer version is fully downloaded; nothing
 * changes until `apply()` reloads every open tab. Never rejects.
 */
export async function keepOffline({ onStatus, onUpdate }) {
  const { dataset } = document.documentElement;
  const report = (status) => {
    if (dataset.offline === status) return;
    dataset.offline = status;
    onStatus(status);
  };
  const attempt = async () => {
    try {
      await follow(await register(), report, onUpdate);
    } catch (error) {
      console.warn("Offline use is unavailable.", error);
      report("unavailable");
    }
  };

  // An installed app can stay open for weeks, with no navigation to make the browser look.
  addEventListener("online", attempt);
  document.addEventListener("visibilitychange", () => document.hidden || attempt());
  await attempt();
}

async function register() {
  const registration = await navigator.serviceWorker.register("sw.js");
  // Failing here only means that there is no connection.
  if (registration.active) registration.update().catch(() => {});
  return registration;
}

let askedToPersist = false;

async function follow(registration, report, onUpdate) {
  const apply = () => {
    if (registration.waiting) registration.waiting.postMessage("apply");
    else location.reload();
  };

  async function review() {
    const { installing, waiting, active } = registration;
    for (const worker of [installing, waiting, active]) {
      if (worker) worker.onstatechange = review;
    }
    if (!active) return report(installing || waiting ? "caching" : "unavailable");
    if (active.state !== "activated") return;
    if (waiting) onUpdate(apply);

    const { build, complete } = await ask(active, "check");
    report(complete ? "ready" : "unavailable");
    // A deploy between this page's load and its first caching leaves the page the older one.
    const idle = !registration.installing && !registration.waiting;
    if (idle && build !== buildOf(document)) onUpdate(apply);
    if (complete && !askedToPersist) {
      askedToPersist = true;
      navigator.storage?.persist?.().catch(() => {});
    }
  }

  registration.onupdatefound = review;
  await review();
}

function ask(worker, question) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(question, [port2]);
  });
}
