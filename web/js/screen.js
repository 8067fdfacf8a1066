// Python's frames are applied to the page here.
import { Idiomorph } from "idiomorph";
import { drawCharts } from "./chart-loader.js";
import { handOver } from "./files.js";
import { keepingFocus, moveFocus } from "./focus.js";

const byId = (id) => document.getElementById(id);
const dialog = byId("dialog");

let typingIn = null;
let effects = [];

/** This text box's value is the player's until they leave it, or make another move. */
export function setTyping(control) {
  typingIn = control;
}

export function applyFrame(frame) {
  if ("frozen" in frame) byId("controls").disabled = frame.frozen;
  if (frame.pane) document.documentElement.dataset.pane = frame.pane;
  else if ("pane" in frame) delete document.documentElement.dataset.pane;
  if ("ownCharacter" in frame)
    document.documentElement.toggleAttribute("data-own-character", frame.ownCharacter);
  keepingFocus(() => {
    for (const [id, html] of Object.entries(frame.regions)) morph(byId(id), html);
  });
  for (const region of document.querySelectorAll("[data-region][aria-busy]")) {
    if (!frame.stale.includes(region.id)) region.removeAttribute("aria-busy");
  }
  for (const id of frame.stale) byId(id).setAttribute("aria-busy", "true");
  document.documentElement.toggleAttribute("data-working", frame.more);

  if (dialog && "dialog" in frame.regions) showDialog(frame.regions.dialog !== "");
  if ("log" in frame.regions) toEnd(document.querySelector("#log .log"));
  if (["damage-chart", "curves"].some((id) => id in frame.regions)) drawCharts();
  effects.push(...(frame.effects ?? []));
  // A download needs the tap that asked for it; the rest need their regions drawn.
  const due = effects.filter((effect) => effect.download || frame.controlsDrawn);
  effects = effects.filter((effect) => !due.includes(effect));
  due.forEach(perform);
}

function morph(region, html) {
  if (region.id === "spoken") {
    region.innerHTML = html;
    return;
  }
  Idiomorph.morph(region, html, {
    morphStyle: "innerHTML",
    ignoreActiveValue: typingIn !== null && document.activeElement === typingIn,
    callbacks: {
      beforeNodeMorphed(old, fresh) {
        // A chart keeps its canvas, and a slider keeps its scale while it is being dragged.
        if (old.dataset?.chart && fresh.dataset?.chart) {
          old.dataset.chart = fresh.dataset.chart;
          old.setAttribute("aria-label", fresh.getAttribute("aria-label"));
          return false;
        }
        return !(old.type === "range" && old.matches(":active"));
      },
      // The player opens a fold, and `moveFocus` makes a group focusable.
      beforeAttributeUpdated: (name, _, change) =>
        !(change === "remove" && (name === "open" || name === "tabindex")),
    },
  });
}

function showDialog(isOpen) {
  if (isOpen && !dialog.open) dialog.showModal();
  if (!isOpen && dialog.open) dialog.close();
  // While the weapon card is in view, that alone is printed.
  document.documentElement.toggleAttribute("data-prints-card", byId("card-preview") !== null);
}

function toEnd(box) {
  if (box) box.scrollTop = box.scrollHeight;
}

function perform(effect) {
  if (effect.focus) {
    const control = document.querySelector(effect.focus);
    if (control) moveFocus(control);
  } else if (effect.toEnd) {
    toEnd(document.querySelector(effect.toEnd));
  } else if (effect.reveal) {
    // In a frame this would scroll the wiki's page as well.
    if (parent === self) document.querySelector(effect.reveal).scrollIntoView({ block: "nearest" });
  } else {
    handOver(effect);
  }
}
