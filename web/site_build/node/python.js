// This script runs a step of `../in_pyodide/steps.py` in Pyodide, which writes its files to the
// folder `out`.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";
import pyscript from "../../node_modules/@pyscript/core/src/stdlib/pyscript.js";

const STEPS = fileURLToPath(new URL("../in_pyodide", import.meta.url));
const { step, out, stdlib, installer, wheels } = JSON.parse(process.argv[2]);

function copyIn(pyodide, file, folder) {
  const path = `${folder}/${basename(file)}`;
  pyodide.FS.mkdirTree(folder);
  pyodide.FS.writeFile(path, readFileSync(file));
  return path;
}

try {
  const pyodide = await loadPyodide({
    // Column numbers for tracebacks are a large share of compressed bytecode.
    env: { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" },
    stdLibURL: stdlib,
  });
  for (const name of readdirSync(STEPS).filter((name) => name.endsWith(".py"))) {
    copyIn(pyodide, join(STEPS, name), "/steps/in_pyodide");
  }
  pyodide.pyimport("sys").path.append("/steps");
  pyodide.FS.mkdir("/out");
  const steps = pyodide.pyimport("in_pyodide.steps");
  if (step === "stdlib") {
    steps.compile_stdlib(pyodide.toPy(pyscript.pyscript));
  } else {
    const copies = wheels.map((wheel) => copyIn(pyodide, wheel, "/wheels"));
    await steps.compile_wheels(copyIn(pyodide, installer, "/wheels"), pyodide.toPy(copies));
  }
  for (const name of pyodide.FS.readdir("/out").filter((name) => !name.startsWith("."))) {
    writeFileSync(join(out, name), pyodide.FS.readFile(`/out/${name}`));
  }
} catch (error) {
  // Left uncaught, Node would print a megabyte-long line of Pyodide's source.
  console.error(error.message ?? error);
  process.exit(1);
}
