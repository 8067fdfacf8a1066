"""This finder imports from archives that are added while the page runs.

`sys.path` will not do, because one package's modules may be spread over several archives.
"""

import encodings
import sys
from importlib.machinery import ModuleSpec
from zipimport import zipimporter


class ArchiveFinder:
    def __init__(self, archive: str) -> None:
        self.archive = archive

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        folder = "/".join([self.archive, *name.split(".")[:-1]])
        spec = zipimporter(folder).find_spec(name)
        # A folder alone gives a spec with no loader: that package begins in another archive.
        return spec if spec and spec.loader else None


def add(archive: str) -> None:
    sys.meta_path.append(ArchiveFinder(archive))
    # It remembers the codecs that it failed to find.
    encodings._cache.clear()
