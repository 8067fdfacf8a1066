// The charts' script is fetched when it is first needed, and again until it has arrived.
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15_000;

let loading = null;
let failures = 0;
let retry;

export function drawCharts() {
  clearTimeout(retry);
  loading ??= load();
  // Drawing has a task of its own, so that it adds nothing to the slice that worked out the
  // figures.
  loading.then((charts) => charts && setTimeout(charts.drawAll));
}

async function load() {
  const address = new URL(document.querySelector("meta[name=charts]").content, location.href);
  // Chromium remembers a failed import by its address. A fragment is new to it, but not to caches.
  if (failures) address.hash = failures;
  try {
    return await import(address.href);
  } catch {
    loading = null;
    retry = setTimeout(drawCharts, Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++));
    return null;
  }
}

addEventListener("online", () => failures && drawCharts());
