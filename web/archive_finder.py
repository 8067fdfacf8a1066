"""Modules are imported from archives of bytecode, some of which are added while the page runs."""

import encodings
import pkgutil
import sys
from functools import cache
from importlib.machinery import ModuleSpec
from types import CodeType
from zipimport import zipimporter

_read_ahead: dict[str, CodeType] = {}


class Importer(zipimporter):
    def get_filename(self, fullname: str) -> str:
        """zipimport's own method loads the whole module just to name its file."""
        ending = "/__init__.pyc" if self.is_package(fullname) else ".pyc"
        return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"

    def get_code(self, fullname: str) -> CodeType:
        return _read_ahead.pop(fullname, None) or super().get_code(fullname)


_importer_of = cache(Importer)


class ArchiveFinder:
    """`sys.path` will not do, because one package's modules may be spread over several archives."""

    def __init__(self, archive: str) -> None:
        self.archive = archive

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = _importer_of("/".join([self.archive, *name.split(".")[:-1]])).find_spec(name)
        # A folder alone gives a spec with no loader: that package begins in another archive.
        return spec if spec and spec.loader else None


def read_ahead(package: str) -> None:
    """A snapshot can hold the code of a package in `stdlib` that can run only in the page."""
    stdlib = "/lib/python{}{}.zip".format(*sys.version_info)
    _read_ahead[package] = _importer_of(stdlib).get_code(package)
    folder = f"{stdlib}/{package}"
    for module in pkgutil.iter_modules([folder], f"{package}."):
        _read_ahead[module.name] = _importer_of(folder).get_code(module.name)


def replace_zipimporter() -> None:
    sys.path_hooks[sys.path_hooks.index(zipimporter)] = Importer
    sys.path_importer_cache.clear()


def add(archive: str) -> None:
    sys.meta_path.append(ArchiveFinder(archive))
    # It remembers the codecs that it failed to find.
    encodings._cache.clear()
