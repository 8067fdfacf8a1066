// The address mirrors the scenario, without adding to the history.
const RETRY_MS = 1000;

let retry;

/** The mark on the history entry lets a reload, or Back, tell the saved fight from a link. */
export function mirror(fragment, isFight) {
  clearTimeout(retry);
  if (location.hash === `#${fragment}` && wasTheFight() === isFight) return;
  try {
    history.replaceState(isFight ? { fight: true } : null, "", `#${fragment}`);
  } catch {
    // Safari refuses more than 100 of these in 10 seconds, which a dragged slider reaches.
    retry = setTimeout(mirror, RETRY_MS, fragment, isFight);
  }
}

const wasTheFight = () => history.state?.fight === true;

export function navigation() {
  return { action: "navigate", arg: wasTheFight() ? "fight" : "", value: location.hash.slice(1) };
}
