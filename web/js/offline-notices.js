// These notices tell the player whether the page works offline, and when an update is waiting.
import { keepOffline } from "./offline/register.js";

const WORDS = {
  caching: "Saving a copy for offline use…",
  ready: "Ready offline",
  unavailable: "Not saved for offline use in this browser.",
};

/** It resolves once everything is stored for offline use, if it ever is. */
export function offerOffline() {
  const update = document.getElementById("update");
  const install = document.getElementById("install");
  // Only Apple's touch devices have both; `standalone` is true once the page is installed.
  install.open = navigator.standalone === false && navigator.maxTouchPoints > 0;
  install.hidden = matchMedia("(display-mode: standalone)").matches;
  return new Promise((resolve) => {
    keepOffline({
      onStatus(status) {
        document.getElementById("offline-status").textContent = WORDS[status];
        if (status === "ready") resolve();
      },
      onUpdate(apply) {
        update.querySelector("button").onclick = apply;
        update.hidden = false;
      },
    });
  });
}
