// These functions place the keyboard's focus when the page, and not the player, moves it.

/** The focus never lands on a button that changes the fight, or a second Enter would press it. */
export function moveFocus(element, options) {
  const acts = element.matches("button[data-action]:not([data-action=dialog])");
  const target = acts ? element.closest("fieldset, [data-region]") : element;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus(options);
  target.select?.();
}

/** If `redraw` takes the focused control away, the keyboard carries on from nearby. */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const region = focused.closest("[data-region]");
  // Morphing may turn a button into another, such as the next row's Delete.
  const job = () => `${focused.dataset.action}:${focused.dataset.arg}`;
  const before = job();
  redraw();
  const isLost = focused.isConnected
    ? focused === document.activeElement && focused.matches("button") && job() !== before
    : document.activeElement === document.body;
  if (!isLost) return;
  const refuge = document.getElementById("dialog-close") ?? region;
  const isDrawn = refuge?.getClientRects().length > 0;
  moveFocus(isDrawn ? refuge : document.getElementById("answer"), { preventScroll: true });
}
