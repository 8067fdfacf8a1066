// For ten minutes after a deploy, a cached page can ask for files that the server no longer has.

export const buildOf = (page) => page.querySelector('meta[name="build"]')?.content;

/** The page reloads only if the server has another build, so it cannot loop. */
export async function reloadIfOutdated() {
  try {
    const response = await fetch(location.href, { cache: "reload" });
    const latest = buildOf(new DOMParser().parseFromString(await response.text(), "text/html"));
    if (latest && latest !== buildOf(document)) location.reload();
  } catch {
    // The device is offline, so the failure on screen stands.
  }
}
