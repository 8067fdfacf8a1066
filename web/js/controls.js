// Taps and keystrokes become events for Python: { action, arg, value }.
import { moveFocus } from "./focus.js";
import { afterNeeds } from "./needs.js";
import { stepped, woundStep } from "./stepping.js";
import { again } from "./taps.js";

export const isText = (control) => control.matches("input[type=text], textarea");

/** `sendNow` is called with the event, its control, and any file that was opened. */
export function watchControls(sendNow) {
  const send = afterNeeds(sendNow);
  let visits = 1;
  document.addEventListener("focusin", () => visits++);
  const report = (control, value, { file, press } = {}) => {
    const { action, arg = "" } = control.dataset;
    const visit = isText(control) && control === document.activeElement ? visits : 0;
    send({ action, arg, value, visit, again: again(press) }, control, file);
  };

  document.addEventListener("input", ({ target }) => {
    if (target.dataset.slides) type(document.getElementById(target.dataset.slides), target.value);
    else if (target.dataset.action && isText(target)) report(target, target.value);
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.dataset.action) return;
    if (target.type === "file") readFile(target, report);
    else if (target.type === "checkbox") report(target, target.checked ? "yes" : "no");
    else if (!isText(target)) report(target, target.value);
    // What was typed is tidied once the player has left the field, never under their fingers.
    else send({ action: "refresh" }, target);
  });

  document.addEventListener("click", (press) => {
    const { target } = press;
    const stepper = target.closest("[data-step]");
    if (stepper) return step(stepper, report);
    const opener = target.closest("[data-opens]");
    if (opener) return openFold(opener.dataset.opens);
    const button = target.closest("button[data-action], tr[data-action]");
    if (button) report(button, button.value ?? "", { press });
  });

  // A sandboxed frame never fires `submit`, so Enter is handled here.
  document.addEventListener("keydown", (press) => {
    const { key, target } = press;
    const action =
      target.matches("input[type=text]") && target.closest("[data-enter]")?.dataset.enter;
    if (key === "Enter" && action) send({ action, again: again(press) }, target);
    const list = key === "Enter" && target.closest("[data-enter-moves-on]");
    if (list) {
      const boxes = [...list.querySelectorAll("input")];
      const next = boxes[boxes.indexOf(target) + 1];
      if (next) moveFocus(next);
      else target.blur();
    }
  });
  document.addEventListener("submit", (event) => event.preventDefault());

  const shown = (arg, isShown) => send({ action: "shown", arg, value: isShown ? "yes" : "no" });
  document.addEventListener(
    "toggle",
    ({ target }) => target.matches("[data-fold]") && shown(target.id, target.open),
    true,
  );
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) shown(target.id, isIntersecting);
    },
    { rootMargin: "100px" },
  );
  for (const section of document.querySelectorAll("[data-watched]")) watcher.observe(section);

  const dialog = document.getElementById("dialog");
  // One that Python has closed is empty. Reporting that would clear the message of the move.
  dialog?.addEventListener("close", () => {
    if (!dialog.open && dialog.hasChildNodes()) send({ action: "dialog" });
  });
  // Both ends of the tap must be on the backdrop: a drag that selects text may end there too.
  let pressed;
  dialog?.addEventListener("pointerdown", ({ target }) => {
    pressed = target;
  });
  dialog?.addEventListener("click", ({ target }) => {
    if (target === dialog && pressed === dialog) dialog.close();
  });
}

function type(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** An empty box steps from the value in use, which is its placeholder, or else from 0. */
function step(button, report) {
  const input = button.parentElement.querySelector("input");
  const wound = woundStep(input.placeholder, Number(button.dataset.step), input.dataset);
  if (wound) {
    input.blur();
    return report(input, wound);
  }
  const from = (text) => stepped(text, Number(button.dataset.step), input.dataset);
  const text = input.value.trim() ? from(input.value) : (from(input.placeholder) ?? from("0"));
  if (text === null) input.focus();
  else type(input, text);
}

function openFold(id) {
  const fold = document.getElementById(id);
  if (!fold) return;
  for (let each = fold; each; each = each.parentElement.closest("details")) each.open = true;
  fold.querySelector("summary").focus({ preventScroll: true });
  fold.scrollIntoView({ block: "center" });
}

/** The value that it reports is why the file could not be read, if it could not. */
async function readFile(input, report) {
  const [file] = input.files;
  if (!file) return;
  const limit = Number(input.dataset.limit);
  let bytes;
  let failure = "";
  try {
    bytes = new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
  } catch (error) {
    failure = `the file could not be opened. ${error.message}`;
  }
  input.value = "";
  report(input, failure, { file: bytes });
}
