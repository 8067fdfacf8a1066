"""The output of slow steps is kept in `.build/`, under a hash of all that went into them."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from site_build.paths import WORK

KEPT_VERSIONS = 6


def files_under(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return sorted(path for path in found if path.is_file())


def fingerprint(inputs: Iterable[Path | str | bytes]) -> str:
    """The hash covers texts, files' contents, and folders' contents and file names."""
    parts: list[bytes] = []
    for item in inputs:
        if isinstance(item, Path) and item.is_dir():
            for path in files_under(item):
                parts += [path.relative_to(item).as_posix().encode(), path.read_bytes()]
        elif isinstance(item, Path):
            parts.append(item.read_bytes())
        else:
            parts.append(item.encode() if isinstance(item, str) else item)
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in parts)).hexdigest()[:12]


def cached(step: str, inputs: Iterable[Path | str], make: Callable[[Path], None]) -> Path:
    """`make` has filled this folder for these inputs, now or in an earlier build."""
    versions = WORK / step
    folder = versions / fingerprint(inputs)
    if folder.is_dir():
        folder.touch()
        return folder

    print(f"Building {step}", flush=True)
    versions.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORK) as scratch:
        draft = Path(scratch) / step
        draft.mkdir()
        make(draft)
        try:
            draft.rename(folder)
        except OSError:
            # It does no harm if a build running beside this one got there first.
            if not folder.is_dir():
                raise
    newest_first = sorted(versions.iterdir(), key=lambda path: -path.stat().st_mtime)
    for old in newest_first[KEPT_VERSIONS:]:
        shutil.rmtree(old, ignore_errors=True)
    return folder
