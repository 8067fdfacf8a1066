"""Each step writes compiled files to `modules.zip`, and what each imports to `imports.json`."""

import json
import site
import sys
import zipfile
from collections.abc import Mapping
from importlib.machinery import FrozenImporter
from pathlib import Path

from .bytecode import compile_files, imports, module_name, read_archive, write_archive

OUT = Path("/out")


def compile_stdlib(pyscript: Mapping[str, str]) -> None:
    """PyScript's package is not a wheel, so it is compiled with the standard library."""
    files = read_archive(next(Path("/lib").glob("python*.zip")))
    # segno imports this by way of xml.sax, and never calls it. It would bring in http and email.
    files["urllib/request.py"] = b""
    files |= {f"pyscript/{name}": text.encode() for name, text in pyscript.items()}
    _write(compile_files(files, standard=True))


async def compile_wheels(installer: str, wheels: list[str]) -> None:
    with zipfile.ZipFile(installer) as archive:
        archive.extractall("/installer")
    sys.path.append("/installer")
    import micropip

    # Every dependency is pinned in the build, so micropip need not ask an index about any.
    await micropip.install([f"emfs:{wheel}" for wheel in wheels], deps=False)
    folder = Path(site.getsitepackages()[0])
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    _write(compile_files({p.relative_to(folder).as_posix(): p.read_bytes() for p in paths}))


def _write(files: Mapping[str, bytes]) -> None:
    modules = {module_name(path): path for path in files if path.endswith(".pyc")}
    graphs = {
        kind: {
            name: sorted(imports(path, files[path], in_functions=kind == "ever"))
            for name, path in modules.items()
        }
        for kind in ("ever", "on_load")
    }
    if "sysconfig" in modules:
        graphs["ever"]["sysconfig"] += [n for n in modules if n.startswith("_sysconfigdata")]
    (OUT / "imports.json").write_text(json.dumps(graphs, sort_keys=True))
    # The interpreter has its own copy of some modules, and never reads these.
    frozen = {name for name in modules if FrozenImporter.find_spec(name)}
    kept = {path: data for path, data in files.items() if module_name(path) not in frozen}
    write_archive(OUT / "modules.zip", kept)
