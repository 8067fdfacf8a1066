// The calculator and its embed start here. The script carries events to Python and frames back.
import { mirror, navigation, noteWayBack, setFragment } from "./address.js";
import { drawCharts } from "./chart-loader.js";
import "./clipboard.js";
import { isText, watchControls } from "./controls.js";
import { linkFullApp, offerAddressIfBlocked, reportHeight, whenInView } from "./framed.js";
import { noteHouseRules } from "./house-rules.js";
import { SITE } from "./keys.js";
import { fetchAwaited } from "./needs.js";
import { offerOffline } from "./offline-notices.js";
import "./pinned.js";
import { keepSnapshot, startPython } from "./runtime/start.js";
import { applyFrame, setTyping } from "./screen.js";
import { createStore } from "./store.js";
import { awaitResult, drawing } from "./taps.js";
import * as waiting from "./waiting.js";

const SLOW_START_MILLISECONDS = 1000;

const { dataset } = document.documentElement;
const isEmbed = dataset.page === "embed.html";
const store = isEmbed ? null : createStore(() => send({ action: "refresh" }));
const slices = new MessageChannel();

let python = null;
let unanswered = [];
let turn = 0;

function send(event, control, file) {
  // Only the player's own next move may take a box away from them.
  if (control)
    setTyping(isText(control) && control.dataset.action === event.action ? control : null);
  if (python) {
    // The event is kept until it has been answered, so that a restart after a fault does not lose
    // it.
    unanswered = [event];
    if (control) awaitResult();
    const touched = control?.closest("[data-region]")?.id ?? "";
    show(() => python.handle(JSON.stringify(event), touched, file), ++turn);
    unanswered = [];
    return;
  }
  if (event.action === "refresh") return;
  unanswered.push(event);
  if (!control?.closest("#scenario, #tabs")) return;
  waiting.withdrawDefault();
  if (event.action === "rules") waiting.showForm(event.value);
  waiting.hideOtherGun();
  linkEarly();
}

function linkEarly() {
  if (isEmbed) linkFullApp(waiting.linkWith(unanswered));
}

function show(work, ofTurn) {
  let frame;
  try {
    frame = JSON.parse(work());
  } catch (error) {
    // What is on screen may no longer match the form, so it must not stay.
    python = null;
    delete dataset.working;
    waiting.withdrawDefault();
    waiting.showFailure(`It met a fault of its own: ${error.message.trim().split("\n").at(-1)}`);
    throw error;
  }
  if ("address" in frame) {
    mirror(frame.address, frame.isFight);
    window.onbeforeunload = frame.unsaved ? (event) => event.preventDefault() : null;
    if (isEmbed) linkFullApp(frame.address);
    else {
      document.getElementById("rules-link").href = frame.rulesPage;
      noteHouseRules(frame.houseRules);
    }
  }
  drawing(frame, () => applyFrame(frame));
  if (frame.controlsDrawn || !frame.more) fetchAwaited(() => send({ action: "refresh" }));
  if (!frame.more) return;
  const carryOn = () => slices.port2.postMessage(ofTurn);
  if (frame.paintFirst && !document.hidden) afterPaint(carryOn);
  else carryOn();
}

/** A frame that is scrolled out of view is never painted, so this does not wait for ever. */
function afterPaint(then) {
  const timer = setTimeout(() => {
    cancelAnimationFrame(request);
    then();
  }, 100);
  const request = requestAnimationFrame(() => {
    clearTimeout(timer);
    then();
  });
}

// Any event starts a new turn, and so cancels the slices of the last.
slices.port1.onmessage = ({ data }) => data === turn && show(python.carryOn, turn);

window.firearmsPage = {
  site: SITE.href,
  store,
  earlyEvents: () => JSON.stringify([navigation(), ...unanswered]),
  connect(handle, carryOn) {
    python = { handle, carryOn };
    send({ action: "refresh" });
    delete dataset.unsure;
    delete dataset.resuming;
    delete dataset.otherGun;
    if (!isEmbed) setTimeout(() => offerOffline().then(keepSnapshot));
  },
};

addEventListener("hashchange", () => {
  setTyping(null);
  if (python) return send(navigation());
  unanswered = unanswered.filter(({ action }) => action === "shown");
  waiting.withdrawDefault();
  waiting.showLink(location.hash.slice(1));
  linkEarly();
});

document.getElementById("retry").addEventListener("click", () => {
  setFragment(waiting.linkWith(unanswered));
  location.reload();
});

if ("resuming" in dataset) waiting.freeze();
if ("unsure" in dataset) {
  waiting.withdrawDefault();
  waiting.showLink(location.hash.slice(1));
} else if (!isEmbed) {
  // Python draws the charts too, and starts sooner if it has the device to itself.
  setTimeout(() => dataset.start || drawCharts(), SLOW_START_MILLISECONDS);
}
watchControls(send);

const start = () =>
  startPython({ onProgress: waiting.showProgress, onFailure: waiting.showFailure });
if (isEmbed) {
  linkEarly();
  offerAddressIfBlocked();
  reportHeight();
  whenInView().then(start);
} else {
  document.getElementById("rules-link").addEventListener("click", noteWayBack);
  store.lock.wait();
  start();
}
