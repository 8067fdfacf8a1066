// A second press is told from a new one by when and where the player made it, and not by when it is
// handled: on a slow device it waits behind Python, and then lands on a redrawn screen. A second
// press that lands on another control is dropped here. One on the same control is passed on as
// "double" or "unseen", and the action's kind in `actions.py` says whether it counts.

// Only a mouse's double click is counted by every browser, in `detail`.
const DOUBLE_MS = 350;
const SAME_PLACE_PX = 30;
const CONTROLS = "button, a, input, select, textarea, summary, [data-action], dialog";

/** These hold the press in progress, and the last one that reached a control. */
let press = null;
let last = null;
let isDrawing = false;
const verdicts = new WeakMap();

/** A click, or the keydown of Enter, is "double", "unseen" or "". */
export const again = (event) => verdicts.get(event) ?? "";

/** Morphing reuses and replaces elements, so a control is known by what it does. */
export function meaning(element) {
  const control = element.closest("label")?.control ?? element.closest(CONTROLS);
  if (!control) return "";
  const { action, arg, step } = control.dataset;
  const value = control.matches("button, [type=radio]") ? control.value : "";
  return JSON.stringify(action ? [action, arg, value] : [control.tagName, control.id, step]);
}

/** It runs `draw`, and notes when the result of the last press has reached the screen. */
export function drawing(frame, draw) {
  isDrawing = true;
  try {
    draw();
  } finally {
    isDrawing = false;
  }
  if (last?.shownAt !== Infinity) return;
  last.hasControls ||= frame.controlsDrawn;
  const isShown = last.hasControls && !frame.stale.includes(last.region);
  if (isShown || !frame.more) last.shownAt = performance.now();
}

/** The press being handled has gone to Python, so its result is yet to be drawn. */
export function awaitResult() {
  if (last && last === press && !last.isOver) last.shownAt = Infinity;
}

function begin(event, place, isHeldDown = false) {
  const isNear =
    last !== null &&
    (place.key
      ? place.key === last.key
      : Math.hypot(place.x - last.x, place.y - last.y) < SAME_PLACE_PX);
  const isQuick = isNear && event.pointerType !== "mouse" && event.timeStamp - last.at < DOUBLE_MS;
  press = {
    ...place,
    at: event.timeStamp,
    first: isNear ? last : null,
    isDouble: isQuick || (isNear && isHeldDown),
    shownAt: 0,
  };
}

function judge(event) {
  // A script's `click()` is no press. Nor is the click that a label passes on to its control.
  if (!event.isTrusted || !press || press.isJudged) return;
  const now = press;
  const { first } = now;
  const isDouble = first && (now.isDouble || event.detail > 1);
  const isUnseen = first && now.at < first.shownAt;
  Object.assign(now, { isJudged: true, first: null, meaning: meaning(event.target) });
  now.region = event.target.closest("[data-region]")?.id;
  if (!now.key) now.at = event.timeStamp;
  setTimeout(() => (now.isOver = true));
  if ((isDouble || isUnseen) && now.meaning !== first.meaning) {
    event.preventDefault();
    event.stopImmediatePropagation();
    // A third press is measured from this one, and still belongs to the first.
    first.at = now.at;
    return;
  }
  verdicts.set(event, isDouble ? "double" : isUnseen ? "unseen" : "");
  last = now;
}

const listen = (type, listener) => addEventListener(type, listener, true);

listen("pointerdown", (event) => begin(event, { x: event.clientX, y: event.clientY }));
listen("click", judge);
listen("keydown", (event) => {
  const { key, target } = event;
  const isInBox = target.matches("input[type=text], textarea");
  if (key !== "Enter" && (key !== " " || isInBox)) return forgetKeys();
  if (target.matches("textarea")) return;
  begin(event, { key }, event.repeat);
  if (isInBox) judge(event);
});

// Whoever types between two presses means both. So does whoever moves the focus between two keys.
function forgetKeys() {
  if (last?.key && !isDrawing) last = null;
}
listen("focusin", forgetKeys);
listen("input", ({ inputType }) => {
  if (inputType) last = null;
});
