"""This step sets up `.venv` and `web/node_modules`. It runs first, so it imports no package."""

import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from site_build.cache import fingerprint
from site_build.paths import NODE_MODULES, ROOT, VENV, WEB
from site_build.tools import BuildError, node_program, run

PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_NODE = 20


def requirements(group: str) -> list[str]:
    """These are the pins of a dependency group of pyproject.toml."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return list(settings["dependency-groups"][group])


def is_active() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def set_up(groups: Sequence[str]) -> None:
    """Whatever is missing is installed. With nothing missing, no network is needed."""
    _install_node_packages()
    if not PYTHON.exists():
        _create_venv()
    for group in groups:
        pins = requirements(group)
        stamp = VENV / f"{group}.installed"
        if not _is_stamped(stamp, fingerprint(pins)):
            print(f"Installing Python packages ({group})", flush=True)
            run(PYTHON, "-m", "pip", "install", "--quiet", *pins)
            stamp.write_text(fingerprint(pins))


def _create_venv() -> None:
    print("Creating .venv", flush=True)
    try:
        run(sys.executable, "-m", "venv", "--clear", VENV)
    except BaseException:
        # One without pip would pass for finished next time.
        shutil.rmtree(VENV, ignore_errors=True)
        raise


def _install_node_packages() -> None:
    version = subprocess.check_output([node_program("node"), "--version"], text=True).strip()
    if int(version.removeprefix("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"This needs Node {OLDEST_NODE} or later, and found {version}.")
    wanted = fingerprint([WEB / "package.json", WEB / "package-lock.json"])
    stamp = NODE_MODULES / ".installed"
    if not _is_stamped(stamp, wanted):
        print("Installing npm packages", flush=True)
        run(node_program("npm"), "ci", "--ignore-scripts", "--include=dev", cwd=WEB)
        stamp.write_text(wanted)


def _is_stamped(stamp: Path, wanted: str) -> bool:
    return stamp.exists() and stamp.read_text() == wanted
