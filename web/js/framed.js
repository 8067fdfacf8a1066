// What an embed does for the page around it.

/** Resolves once the frame is on screen, so that one that nobody scrolls to costs nothing. */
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
