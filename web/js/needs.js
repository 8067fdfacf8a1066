// A control's event is held until the bundles named in its `data-needs` have loaded.
import { hasBundle, loadBundle } from "./runtime/bundles.js";

/** `data-needs-if` maps more bundles to a pattern, for the value or for the start of the file. */
function needsOf(control, event, file) {
  const { needs = "", needsIf = "{}" } =
    control?.closest("[data-needs], [data-needs-if]")?.dataset ?? {};
  const text = file ? String.fromCharCode(...file.subarray(0, 8)) : (event.value ?? "");
  const matching = Object.entries(JSON.parse(needsIf)).filter(([, pattern]) =>
    new RegExp(pattern, "m").test(text),
  );
  return [...needs.split(" ").filter(Boolean), ...matching.map(([name]) => name)];
}

/** It wraps `send(event, control, file)`. Later events wait too, to keep their order. */
export function afterNeeds(send) {
  let queue = Promise.resolve();
  let held = 0;
  return (event, control, file) => {
    const missing = needsOf(control, event, file).filter((name) => !hasBundle(name));
    if (!missing.length && !held) return send(event, control, file);
    held++;
    control?.setAttribute("aria-busy", "true");
    queue = queue
      .then(() => Promise.all(missing.map(loadBundle)))
      .finally(() => {
        held--;
        control?.removeAttribute("aria-busy");
        document.getElementById("needs-failure")?.remove();
      })
      .then(
        () => send(event, control, file),
        (error) => showFailure(control, error),
      )
      .catch(reportError);
  };
}

let isAwaiting = false;

/** A stand-in on screen names a bundle in `data-awaits`, and is redrawn once that is fetched. */
export function fetchAwaited(redraw) {
  const name = document.querySelector("[data-awaits]")?.dataset.awaits;
  if (!name || isAwaiting || hasBundle(name)) return;
  isAwaiting = true;
  loadBundle(name)
    .finally(() => {
      isAwaiting = false;
    })
    .then(redraw, (error) => {
      for (const standIn of document.querySelectorAll("[data-awaits]"))
        standIn.textContent = `${error.message} It is tried again at your next tap.`;
    });
}

function showFailure(control, error) {
  const message = Object.assign(document.createElement("p"), {
    id: "needs-failure",
    className: "caution",
    textContent: `${error.message} Nothing was changed: try again.`,
  });
  message.setAttribute("role", "alert");
  (control.closest(".field, .row, fieldset") ?? control).after(message);
}
