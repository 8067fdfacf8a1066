"""The interpreter and the archives of compiled modules are prepared for the page.

These files under `web/` depend on the internals of Pyodide or PyScript, so check each at an
upgrade. The start-up and offline tests exercise them all.

- `js/runtime/pyodide.js` and `snapshot-worker.js` use Pyodide's private snapshot options, and know
  how it recognises an iPad.
- `js/runtime/trampoline.js` knows where CPython records its way of calling C functions.
- `site_build/node/interpreter.js` knows how Emscripten's script declares its exports and imports,
  indexes them and places the module's data, and which WebAssembly features are in use.
- `archive_finder.py` knows where Pyodide keeps the standard library.
- `site_build/in_pyodide/shrink.py` knows the format of CPython's line tables.
- `site_build/node/bundle.js` knows two calls in Pyodide's loader, and the names of PyScript's
  `plugins.js` and `stdlib.js`.
"""

import json
from collections.abc import Iterable
from pathlib import Path

from site_build import wheels
from site_build.archives import Compiled, share_out
from site_build.cache import cached
from site_build.in_pyodide.bytecode import write_archive
from site_build.paths import PYODIDE, STEPS, WEB
from site_build.tools import run_node

NPM_PINS = WEB / "package-lock.json"
COMPILER = [NPM_PINS, STEPS / "in_pyodide", STEPS / "node/python.js"]
# These scripts call into the interpreter, besides the one that comes with it.
CALLERS = [PYODIDE / "pyodide.mjs", WEB / "js/runtime/trampoline.js"]


def python_files() -> dict[str, Path]:
    """These files start Python. They go by the names under which `js/runtime` knows them."""
    interpreter = _interpreter()
    return {
        "glue": interpreter / "pyodide.asm.js",
        "wasm": interpreter / "pyodide.asm.wasm",
        **{archive.stem: archive for archive in sorted(_archives().iterdir())},
    }


def lock() -> dict[str, object]:
    """Pyodide's lock file loses its list of packages, none of which the site has."""
    stock = json.loads((PYODIDE / "pyodide-lock.json").read_text(encoding="utf-8"))
    return {"info": stock["info"], "packages": {}}


def _interpreter() -> Path:
    def prune(out: Path) -> None:
        run_node("interpreter.js", pyodide=PYODIDE, callers=CALLERS, out=out)

    return cached("interpreter", [NPM_PINS, STEPS / "node/interpreter.js", *CALLERS], prune)


def _archives() -> Path:
    stdlib = cached("stdlib", COMPILER, lambda out: run_node("python.js", step="stdlib", out=out))
    libraries = wheels.libraries()
    installer = libraries.pop("micropip")

    # Each group has a run to itself, so that a change to ours cannot alter a byte of the others.
    def compiled(step: str, group: Iterable[Path]) -> Path:
        options = {"stdlib": stdlib / "modules.zip", "installer": installer, "wheels": [*group]}
        inputs = [*COMPILER, installer, *group]
        return cached(step, inputs, lambda out: run_node("python.js", out=out, **options))

    parts = [
        stdlib,
        compiled("libraries", libraries.values()),
        compiled("ours", wheels.ours().values()),
    ]

    def write(out: Path) -> None:
        for name, files in share_out(*map(Compiled.read, parts)).items():
            write_archive(out / f"{name}.bin", files)

    rules = [STEPS / name for name in ("archives.py", "optional.py", "trim.py")]
    return cached("archives", [*rules, *parts], write)
