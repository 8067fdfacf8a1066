"""This script brings the interpreter to the state that the memory snapshot keeps."""

import gc
import importlib
from collections.abc import Iterator

from archive_finder import read_ahead

# PyScript's own package holds JavaScript objects, which a snapshot cannot. What it imports can.
USED_BY_PYSCRIPT = ("asyncio", "base64", "html", "inspect", "json", "pathlib", "pyodide.ffi")
# The page would import all of these, but in one long step.
LAYERS = (
    "icepool", "htpy", "firearms_core.engine", "firearms_core.rules", "firearms_core.fight",
    "firearms_core.saves", "firearms_core.advice", "firearms_page.app", "firearms_page.dialogs",
    "firearms_page.extras",
)  # fmt: skip


def prepare() -> Iterator[None]:
    for name in (*USED_BY_PYSCRIPT, *LAYERS):
        importlib.import_module(name)
        yield
    yield from importlib.import_module("firearms_page.warm").warm_up()
    read_ahead("pyscript")
    gc.collect()


steps = prepare()
