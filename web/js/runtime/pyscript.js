// PyScript runs `main.py` from here.
import main from "../../main.py";
import { addressOf, script } from "./downloads.js";
import { supplyMissingFeatures } from "./frames.js";

/** It settles when `main.py` has run to its end or raised. */
export async function runMain() {
  const config = { interpreter: addressOf("interpreter") };
  // PyScript would only log a failure to import its interpreter.
  await Promise.all([supplyMissingFeatures(), script(import(config.interpreter), "a script")]);

  const element = Object.assign(document.createElement("script"), { type: "py", text: main });
  element.setAttribute("config", JSON.stringify(config));
  // An async script runs on a stack of JSPI's, where Chromium's sampling of memory crashes the tab.
  element.setAttribute("async", "false");
  document.body.append(element);

  const { hooks } = await script(import("@pyscript/core"), "PyScript");
  // PyScript would compile a stand-in for `input()` first, which nothing here calls.
  hooks.main.codeBeforeRun.clear();
  return new Promise((resolve, reject) => {
    element.addEventListener("py:done", resolve);
    // PyScript catches an exception in the script, and passes it to `stderr`.
    hooks.main.onReady.add(({ io }) => {
      io.stderr = (error) => {
        console.error(error);
        if (error instanceof Error) reject(error);
      };
    });
  });
}
