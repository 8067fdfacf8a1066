// PyScript's `interpreter`. It hands over the Pyodide that `start.js` has already begun to load.
export const version = "site";
export const loadPyodide = () => globalThis.firearmsPython;
