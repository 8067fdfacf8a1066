// The answer, its notices and a reminder of a banner stay in view as the page scrolls.
const root = document.documentElement;
const [answer, messages, banners] = ["answer", "messages", "banners"].map((id) =>
  document.getElementById(id),
);

// They may take this share of the screen's height. The rest is left for the form.
const MOST_PINNED = 0.62;

/** The answer and its notices are pinned if they fit, or else the answer alone, or nothing. */
function fit() {
  const heights = { all: answer.offsetHeight + messages.offsetHeight, answer: answer.offsetHeight };
  const [pinned, height] = Object.entries(heights).find(
    ([, each]) => each <= MOST_PINNED * innerHeight,
  ) ?? ["none", 0];
  root.dataset.pinned = pinned;
  // Whatever is scrolled to must stop short of them. A custom property would restyle the whole page.
  if (root.dataset.page !== "embed.html")
    root.style.scrollPaddingTop = `calc(${height}px + 0.5rem)`;
}

const sizes = new ResizeObserver(fit);
for (const part of [answer, messages]) sizes.observe(part);
addEventListener("resize", fit);

if (banners) {
  new IntersectionObserver(
    (entries) => root.toggleAttribute("data-banners-away", entries.at(-1).intersectionRatio < 0.5),
    { threshold: 0.5 },
  ).observe(banners);
  document.getElementById("reminder").addEventListener("click", () => scrollTo(0, 0));
}
