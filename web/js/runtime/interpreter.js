// PyScript takes this module as its `interpreter`, and gets the Pyodide that `start.js` has already
// begun to load.
export const version = "site";

// A failure is for `start.js` to report. PyScript would leave it unhandled, so it hears nothing.
export const loadPyodide = () => globalThis.firearmsPython.catch(() => new Promise(() => {}));
