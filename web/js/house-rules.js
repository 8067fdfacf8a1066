// House rules are carried from the calculator to the Rules page, which has no Python.
import { HOUSE_RULES_KEY } from "./keys.js";

// The player's own are for every tab, and a link's only for the tab that opened it.
const STORES = { own: "localStorage", link: "sessionStorage" };
const written = {};

/** Only a change is written, so that an idle tab never puts back what another has replaced. */
export function noteHouseRules(lists) {
  for (const [whose, store] of Object.entries(STORES)) {
    const text = JSON.stringify(lists[whose]);
    if (text === written[whose]) continue;
    written[whose] = text;
    try {
      window[store].removeItem(HOUSE_RULES_KEY);
      if (lists[whose].length) window[store].setItem(HOUSE_RULES_KEY, text);
    } catch {
      // With storage blocked or full, the Rules page shows only the book's values.
    }
  }
}

export function showHouseRules() {
  for (const whose of Object.keys(STORES)) {
    const section = document.getElementById(`${whose}-house-rules`);
    for (const listed of noted(whose)) list(section, listed);
  }
  noted("own").forEach(mark);
}

function list(section, { rules, title, changed }) {
  const copy = section.querySelector("template").content.cloneNode(true);
  copy.querySelector("h3").append(element("a", title, { href: `#${rules}` }));
  for (const [label, ...values] of Object.values(changed)) {
    const cells = values.map((value) => element("td", value));
    const row = copy.querySelector("tbody").insertRow();
    row.append(element("th", label, { scope: "row" }), ...cells);
  }
  copy.querySelector(copy.querySelector("td") ? "p" : "table").remove();
  section.lastElementChild.before(copy);
  section.hidden = false;
}

function mark({ rules, units, changed }) {
  const section = document.getElementById(rules);
  for (const distance of section.querySelectorAll("[data-units]")) {
    distance.hidden = distance.dataset.units !== units;
  }
  for (const [name, [, value]] of Object.entries(changed)) {
    const row = section.querySelector(`[data-house-rule="${name}"]`);
    row?.firstElementChild.append(element("b", `Your group: ${value}`));
    row?.classList.add("changed");
  }
}

function element(tag, textContent, more) {
  return Object.assign(document.createElement(tag), { textContent, ...more });
}

function noted(whose) {
  try {
    return JSON.parse(window[STORES[whose]].getItem(HOUSE_RULES_KEY)) ?? [];
  } catch {
    return [];
  }
}
