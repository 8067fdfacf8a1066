// This script runs before the first paint. The page arrives with the default scenario's answer,
// which must never show under another link or over a saved fight.
import { OLDER_KEY, SAVE_KEY } from "./keys.js";

const { dataset } = document.documentElement;
const fragment = location.hash.slice(1);

function hasSave() {
  try {
    return [SAVE_KEY, OLDER_KEY].some((key) => localStorage.getItem(key) !== null);
  } catch {
    return false;
  }
}

if (dataset.page === "embed.html") {
  const theme = new URLSearchParams(fragment.toLowerCase()).get("theme")?.trim();
  if (theme === "light" || theme === "dark") dataset.theme = theme;
}
const isSaved = dataset.page === "index.html" && hasSave();
if (isSaved || (fragment && fragment !== dataset.default)) dataset.unsure = "";
// Until the save is read, the form does not show what a tap would change.
const opensSave = !fragment || history.state?.fight || /^(campaign|join)=/.test(fragment);
if (isSaved && opensSave) dataset.resuming = "";
