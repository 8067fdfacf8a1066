// Until Python is there, the form shows the link's values and keeps what the player enters.
const controls = document.getElementById("controls");
const { dataset } = document.documentElement;

const forms = new Map();
let shownRules = new URLSearchParams(dataset.default).get("rules");

/** The pre-rendered answer is for the default scenario and no other. */
export function withdrawDefault() {
  dataset.unsure = "";
  for (const region of document.querySelectorAll("[data-default-only], [data-watched]")) {
    region.replaceChildren();
  }
  for (const count of document.querySelectorAll("#trigger [data-exact]")) {
    count.removeAttribute("data-exact");
  }
  const blank = document.getElementById("blank-headline").content.cloneNode(true);
  document.getElementById("headline").append(blank);
  document.getElementById("headline").dataset.blanked = "";
}

export function freeze() {
  for (const part of [controls, document.querySelector("#tabs fieldset")]) part.disabled = true;
}

export function showForm(rules) {
  const template = document.querySelector(`template[data-rules="${CSS.escape(rules)}"]`);
  if (!template || rules === shownRules) return;
  forms.set(shownRules, [...controls.children]);
  controls.replaceChildren(...(forms.get(rules) ?? template.content.cloneNode(true).children));
  shownRules = rules;
}

export function showLink(fragment) {
  const fields = new URLSearchParams(fragment.replaceAll("+", "%2B"));
  showForm(fields.get("rules") ?? shownRules);
  for (const [name, value] of fields) {
    for (const control of document.getElementsByName(name)) {
      if (control.type === "radio") control.checked = control.value === value;
      else if (control.type === "checkbox") control.checked = value === "yes";
      else if ("value" in control) control.value = value;
    }
  }
  for (const name of fields.get("lock")?.split(",") ?? []) {
    for (const control of document.getElementsByName(name)) control.disabled = true;
  }
  hideOtherGun();
}

/** The form was drawn for the default gun, and only Python knows another's modes and figures. */
export function hideOtherGun() {
  const [weapon] = document.getElementsByName("weapon");
  const figures = [...controls.querySelectorAll("[data-of-gun] [type=text]")];
  const isOther =
    "resuming" in dataset ||
    !weapon.selectedOptions[0]?.defaultSelected ||
    figures.some(({ name }) => new URLSearchParams(location.hash.slice(1)).has(name));
  document.documentElement.toggleAttribute("data-other-gun", isOther);
}

export function showProgress(fraction, label) {
  document.getElementById("progress").value = fraction;
  document.getElementById("progress-label").textContent = label;
}

export function showFailure(reason) {
  document.getElementById("failure-reason").textContent = reason;
  document.getElementById("failure").hidden = false;
  document.getElementById("dialog")?.close();
  dataset.state = "failed";
}

/** Early entries go into the link, so that trying again does not lose them. */
export function linkWith(events) {
  let parts = location.hash.slice(1).split("&").filter(Boolean);
  for (const { action, arg, value } of events) {
    if (action === "rules") parts = [`rules=${value}`];
    if (action !== "field") continue;
    parts = parts.filter((part) => !part.startsWith(`${arg}=`));
    parts.push(`${arg}=${encodeURIComponent(value)}`);
  }
  return parts.join("&");
}
