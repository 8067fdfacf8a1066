"""The browser runs our wheels, which are built here, and other people's, which are downloaded."""

import contextlib
import sys
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from flit_core import buildapi

from site_build.cache import cached, files_under
from site_build.environment import requirements
from site_build.paths import ROOT, WEB
from site_build.tools import run

PYODIDE_PYTHON = "3.13"


def downloaded() -> dict[str, Path]:
    """These pure-Python wheels for Pyodide's Python go by package name."""
    pins = requirements("site") + requirements("installer")

    def download(out: Path) -> None:
        target = ["--python-version", PYODIDE_PYTHON, "--platform", "any", "--only-binary", ":all:"]
        run(sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "-d", out, *target, *pins)

    return _by_name(cached("downloads", pins, download))


def libraries() -> dict[str, Path]:
    """The libraries are the downloaded wheels, and MarkupSafe without its C accelerator."""
    markupsafe = metadata.distribution("markupsafe")

    # MarkupSafe publishes only compiled wheels, though it runs without its extension.
    def repack(out: Path) -> None:
        sources = _package_files(Path(str(markupsafe.locate_file("markupsafe"))))
        pure = {name: data for name, data in sources.items() if name.endswith(".py")}
        write_wheel(out, "markupsafe", markupsafe.version, pure)

    return downloaded() | _by_name(cached("repacked", [markupsafe.version, Path(__file__)], repack))


def ours() -> dict[str, Path]:
    """One wheel has the rules, and another the page's own package."""
    page, finder = WEB / "firearms_page", WEB / "archive_finder.py"

    def build(out: Path) -> None:
        with contextlib.chdir(ROOT):
            buildapi.build_wheel(str(out))
        files = _package_files(page) | {finder.name: finder.read_bytes()}
        write_wheel(out, "firearms_page", "0", files)

    inputs = [ROOT / name for name in ("firearms_core", "pyproject.toml", "README.md", "LICENSE")]
    return _by_name(cached("wheels", [*inputs, page, finder, Path(__file__)], build))


def write_wheel(folder: Path, name: str, version: str, files: Mapping[str, bytes]) -> Path:
    """The wheel is pure Python, and declares no dependencies."""
    info = f"{name}-{version}.dist-info"
    contents = {
        **files,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    record = f"{info}/RECORD"
    contents[record] = "".join(f"{path},,\n" for path in [*contents, record]).encode()
    wheel = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, data in contents.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return wheel


def _package_files(package: Path) -> dict[str, bytes]:
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in files_under(package)
        if path.suffix == ".py"
    }


def _by_name(folder: Path) -> dict[str, Path]:
    return {wheel.name.split("-")[0]: wheel for wheel in sorted(folder.glob("*.whl"))}
