"""The compiled modules are shared out among the page's archives, by who imports them."""

import fnmatch
import json
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from site_build import trim
from site_build.in_pyodide.bytecode import module_name, read_archive
from site_build.optional import OPTIONAL_BUNDLES

EMBED_IMPORTS = ("archive_finder", "firearms_page.browser", "firearms_core.rules.*", "pyscript.*")
"""An embed gets these and all that they import. Rule sets are found with no import statement."""
# The site needs no command line, nor the code that renders the pages at build time.
NOT_SHIPPED = (
    "*.__main__",
    "*.cli",
    "*.cli.*",
    "firearms_page.documents",
    "firearms_page.documents.*",
    "chardet/models/training_metadata*",
    # The interpreter has these built in, under other names.
    "importlib._bootstrap*",
    # Libraries import these only to find their own version, or for a Windows console.
    "importlib.metadata",
    "ctypes",
    "ctypes.*",
    # No file is saved in these.
    "encodings.*_codec",
    "encodings.idna",
    "encodings.rot_13",
)

Files = dict[str, bytes]


@dataclass(frozen=True)
class Compiled:
    files: Mapping[str, bytes]
    graph: Mapping[str, list[str]]
    """Each module might import these names."""
    on_load: Mapping[str, list[str]]
    """It is `graph` without the imports that are inside functions."""

    @classmethod
    def read(cls, folder: Path) -> "Compiled":
        graphs = json.loads((folder / "imports.json").read_text(encoding="utf-8"))
        return cls(read_archive(folder / "modules.zip"), graphs["ever"], graphs["on_load"])

    def files_of(self, modules: set[str]) -> Files:
        """The files are these modules, and the data files of those that are packages."""
        return {
            path: data
            for path, data in self.files.items()
            if self._owner(path) in modules and not _matching([path], ["*.pyi", *NOT_SHIPPED])
        }

    def _owner(self, path: str) -> str | None:
        if path.endswith(".pyc"):
            return module_name(path)
        if path.endswith(".dist-info/INSTALLER"):
            return path.partition("-")[0]
        packages = (".".join(folder.parts) for folder in PurePosixPath(path).parents)
        return next((package for package in packages if package in self.graph), None)


def share_out(stdlib: Compiled, libraries: Compiled, ours: Compiled) -> dict[str, Files]:
    """Our files go in other archives than the rest, so that an update is small."""
    sources = (stdlib, libraries, ours)
    graph = {name: found for source in sources for name, found in source.graph.items()}
    for name in _matching(graph, NOT_SHIPPED):
        del graph[name]
    optional = {
        name: _matching(graph, [f"{package}{rest}" for package in packages for rest in ("", ".*")])
        for name, (packages, _) in OPTIONAL_BUNDLES.items()
    }
    is_optional = set[str]().union(*optional.values())
    everyday = {name: found for name, found in graph.items() if name not in is_optional}

    def reached(roots: Iterable[str], among: Mapping[str, list[str]]) -> set[str]:
        return trim.needed(among, roots, standard=stdlib.graph.keys())

    def files_of(modules: set[str]) -> Files:
        return {path: data for part in sources for path, data in part.files_of(modules).items()}

    embed = reached(_matching(graph, EMBED_IMPORTS), everyday | _embeds_imports(ours, everyday))
    app = reached([*embed, *ours.graph], everyday)
    archives = {
        "stdlib": stdlib.files_of(embed),
        "libraries": libraries.files_of(embed),
        "calculator": ours.files_of(embed),
        "tools": files_of(app - embed),
    }
    for name, bundle in OPTIONAL_BUNDLES.items():
        roots = optional[name] | _matching(graph, bundle.imported_by_name)
        # A bundle holds nothing of another, which is fetched by its own controls.
        own = everyday | {module: graph[module] for module in optional[name]}
        archives[name] = files_of(reached(roots, own) - app)
    return archives


def _embeds_imports(ours: Compiled, shipped: Container[str]) -> dict[str, list[str]]:
    """Where a function imports more of our own code, that code is for the full page alone."""
    return {
        module: [*ours.on_load[module], *(n for n in names if n.split(".")[0] not in ours.graph)]
        for module, names in ours.graph.items()
        if module in shipped
    }


def _matching(names: Iterable[str], patterns: Iterable[str]) -> set[str]:
    names = list(names)
    return {name for pattern in patterns for name in names if fnmatch.fnmatchcase(name, pattern)}
