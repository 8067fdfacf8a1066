"""Modules are compiled, searched for what they import, and packed for zipimport."""

import ast
import dis
import inspect
import marshal
import zipfile
from collections.abc import Iterator, Mapping
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path, PurePosixPath
from types import CodeType

from .shrink import WithoutNotes, without_line_numbers

PYC_HEADER = MAGIC_NUMBER + bytes(12)
# Pyodide reads its own docstrings and annotations, to build signatures.
KEPT_WHOLE = ("_pyodide/", "pyodide/")
OURS = ("firearms_", "archive_finder")


def compile_files(files: Mapping[str, bytes], *, standard: bool = False) -> dict[str, bytes]:
    """Each .py is replaced by a .pyc, and other files stay as they are."""
    sources = {path: data for path, data in files.items() if path.endswith(".py")}
    others = {path: data for path, data in files.items() if path not in sources}
    return others | {f"{path}c": _compile(path, data, standard) for path, data in sources.items()}


def _compile(path: str, source: bytes, standard: bool) -> bytes:
    if standard:
        optimize = 0 if path.startswith(KEPT_WHOLE) else 2
        code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    else:
        tree = ast.fix_missing_locations(WithoutNotes().visit(ast.parse(source)))
        code = compile(tree, path, "exec", dont_inherit=True)
    return PYC_HEADER + marshal.dumps(code if path.startswith(OURS) else without_line_numbers(code))


def module_name(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def imports(path: str, pyc: bytes, *, in_functions: bool) -> set[str]:
    """A module might import these as it loads or, with `in_functions`, at any time."""
    package = path.rpartition("/")[0].replace("/", ".")
    return set(_imports(marshal.loads(pyc[len(PYC_HEADER) :]), package, in_functions))


def _imports(code: CodeType, package: str, in_functions: bool) -> Iterator[str]:
    # modulefinder reads imports through this too; the public disassembler is far slower.
    for name, level, members in dis._find_imports(code):  # type: ignore[attr-defined]
        module = resolve_name("." * level + name, package)
        yield module
        yield from (f"{module}.{member}" for member in members or ())
    if "strptime" in code.co_names:
        yield "_strptime"  # Imported from C.
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and (
            in_functions or not inner.co_flags & inspect.CO_NEWLOCALS
        ):
            yield from _imports(inner, package, in_functions)


def read_archive(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def write_archive(path: Path, files: Mapping[str, bytes]) -> None:
    """The zip is not compressed: the server's gzip does better, and imports are quicker."""
    folders = {
        f"{folder}/" for name in files for folder in PurePosixPath(name).parents if folder.name
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted({*folders, *files}):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that a build on Windows gives the same bytes.
            archive.writestr(entry, files.get(name, b""))
