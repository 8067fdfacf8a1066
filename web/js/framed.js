// An embed does these things for the page around it.

/** It resolves once the frame is on screen, so one that nobody scrolls to costs nothing. */
export function whenInView() {
  return new Promise((resolve) => {
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      resolve();
    });
    watcher.observe(document.documentElement);
  });
}

/** A height is no secret, and a frame cannot know its host's origin, so any host may hear it. */
export function reportHeight() {
  const report = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    parent.postMessage({ type: "firearms:height", height }, "*");
  };
  new ResizeObserver(report).observe(document.body);
  // The host's script may load after this frame has.
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.type === "firearms:measure") report();
  });
}

/** The link to the full calculator gets this scenario and its guns, without the theme and locks. */
export function linkFullApp(fragment) {
  const link = document.getElementById("full-app");
  const omitted = link.dataset.omits.split(" ");
  const isKept = (part) => !omitted.includes(part.split("=")[0].trim().toLowerCase());
  link.href = `./#${fragment.split("&").filter(isKept).join("&")}`;
  document.getElementById("copy-text").value = link.href;
}

/** A sandbox without `allow-popups` ignores a link in silence, but `open` says that it failed. */
export function offerAddressIfBlocked() {
  const link = document.getElementById("full-app");
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const tab = open(link.href, "_blank");
    document.getElementById("full-address").hidden = tab !== null;
    if (tab) return;
    const box = document.getElementById("copy-text");
    box.focus();
    box.select();
  });
}
