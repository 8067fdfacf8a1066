// Every page inlines this script, for the two things that must work before any other has loaded.
import { reloadIfOutdated } from "./stale.js";

addEventListener(
  "error",
  ({ target }) => {
    if (!target.matches?.('script[type="module"], link[rel="stylesheet"]')) return;
    if (target.matches("script")) showFailure();
    reloadIfOutdated();
  },
  true,
);

/** The page's own script shows every other failure. */
function showFailure() {
  const notice = document.getElementById("failure");
  if (!notice) return;
  const reason = "Could not download the page's script (check the connection).";
  document.getElementById("failure-reason").textContent = reason;
  document.getElementById("retry").onclick = () => location.reload();
  notice.hidden = false;
  document.documentElement.dataset.state = "failed";
}

// When the player accepts an update in one tab, the service worker tells them all.
try {
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    if (data?.updated === new URL(".", location.href).href) location.reload();
  });
} catch {
  // Sandboxed frames and pages on plain http have no service worker.
}
