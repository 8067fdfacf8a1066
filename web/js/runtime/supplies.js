// The bundler points two calls in Pyodide's loader here: `fetch` and `instantiateStreaming`.
// `pyodide.js` fills them in before each start.
export const supplies = { fetch: null, instantiate: null };
