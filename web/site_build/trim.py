"""A module ships if any chain of import statements leads to it, whether or not they ever run."""

from collections.abc import Callable, Container, Iterable, Mapping

EVERYDAY_CODECS = (
    "aliases ascii cp437 latin_1 raw_unicode_escape unicode_escape utf_8 utf_8_sig "
    "utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le"
)
# These are imported from C, from JavaScript or by a computed name, where no import statement shows
# it.
UNSEEN = (
    "_pylong copyreg "
    "_pyodide._core_docs _pyodide._importhook _pyodide.docstring _pyodide.jsbind "
    "_pyodide._future_helper "
    "importlib.readers linecache numbers pyodide.code pyodide.ffi.wrappers pyodide.webloop "
    "pyodide._package_loader site traceback warnings zipimport"
)
# The standard library imports these only for self-tests, command lines, help(), networks, threads,
# processes and other systems. They ship only if another package imports them itself.
DEAD_ENDS = (
    "_pydatetime _pyio _pyrepl _threading_local argparse asyncio.windows_events "
    "asyncio.windows_utils bdb concurrent.futures.process concurrent.futures.thread ctypes "
    "doctest email ftplib getopt http importlib.metadata multiprocessing optparse pdb pickle "
    "pickletools plistlib py_compile pydoc pyodide.console rlcompleter statistics tarfile "
    "tracemalloc unittest webbrowser xml"
)


def needed(
    graph: Mapping[str, Iterable[str]], roots: Iterable[str], *, standard: Container[str]
) -> set[str]:
    """Python can reach these modules of `graph` from `roots`, or needs them for itself."""
    own = [f"encodings.{codec}" for codec in EVERYDAY_CODECS.split()] + UNSEEN.split()
    asked_for = _follow(graph, roots, lambda module, _: module not in standard)
    dead_ends = set(DEAD_ENDS.split()) - asked_for
    reached = _follow(
        graph, [*asked_for, *own], lambda _, name: dead_ends.isdisjoint(_lineage(name))
    )
    return reached & graph.keys()


def _follow(
    graph: Mapping[str, Iterable[str]], roots: Iterable[str], may_import: Callable[[str, str], bool]
) -> set[str]:
    waiting = {part for name in roots for part in _lineage(name)}
    found: set[str] = set()
    while waiting:
        module = waiting.pop()
        found.add(module)
        for name in graph.get(module, ()):
            if may_import(module, name):
                waiting.update(set(_lineage(name)) - found)
    return found


def _lineage(module: str) -> list[str]:
    """Importing a module runs every package above it too."""
    parts = module.split(".")
    return [".".join(parts[: count + 1]) for count in range(len(parts))]
