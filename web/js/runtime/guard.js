// Inlined in every page, for the two things that must work before any other script has loaded.
import { reloadIfOutdated } from "./stale.js";

addEventListener(
  "error",
  ({ target }) => {
    if (!target.matches?.('script[type="module"], link[rel="stylesheet"]')) return;
    if (target.matches("script")) document.documentElement.dataset.state = "failed";
    reloadIfOutdated();
  },
  true,
);

// When the player accepts an update in one tab, the service worker tells them all.
try {
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    if (data?.updated === new URL(".", location.href).href) location.reload();
  });
} catch {
  // Sandboxed frames and pages on plain http have no service worker.
}
