// A wiki's page may load this script, which fits each embedded calculator's frame to its content.
const embed = new URL("embed.html", document.currentScript.src);
const MAX_HEIGHT = 4000;

const ourFrames = () =>
  [...document.querySelectorAll("iframe")].filter(
    (frame) => frame.src.split(/[?#]/)[0] === embed.href,
  );

addEventListener("message", ({ source, origin, data }) => {
  if (data?.type !== "firearms:height" || !Number.isFinite(data.height)) return;
  const frame = ourFrames().find((each) => each.contentWindow === source);
  // A sandboxed frame has no origin to show.
  if (!frame || (origin !== embed.origin && origin !== "null")) return;
  frame.style.height = `${Math.min(MAX_HEIGHT, Math.max(0, data.height))}px`;
});

for (const frame of ourFrames()) {
  frame.contentWindow?.postMessage({ type: "firearms:measure" }, "*");
}
