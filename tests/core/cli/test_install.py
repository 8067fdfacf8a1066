"""The command works once installed, outside the checkout and with no Node.

To need no network, the build backend and the dependencies come from the test environment.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest

from firearms_core import odds

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, **how):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def as_wheel(folder):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def as_git_address(folder):
    """A repository of its own, so that the test sees edits that are not yet committed."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    shutil.copytree(ROOT / "firearms_core", folder / "firearms_core")
    for file in ROOT.iterdir():
        if file.is_file() and file.name != ".git":
            shutil.copy(file, folder)
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env["GIT_CONFIG_GLOBAL"] = os.devnull
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*author, "commit", "--message=Snapshot"]):
        run("git", *step, cwd=folder, env=env)
    return f"git+{folder.as_uri()}"


def copy_package(name, site_packages):
    package = distribution(name)
    for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
        source = Path(package.locate_file(top))
        (shutil.copytree if source.is_dir() else shutil.copy)(source, site_packages / top)


@pytest.mark.parametrize("source", [as_wheel, as_git_address])
def test_the_installed_command_works(source, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    for name in ("flit_core", "icepool", "chardet", "tabulate", "wcwidth"):
        copy_package(name, Path(paths["purelib"]))
    run(*PIP, "--python", home, "install", *OFFLINE, source(tmp_path / "source"))

    firearms = shutil.which("firearms", path=paths["scripts"])
    env = {"PATH": paths["scripts"], "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    answer = run(firearms, "odds", "d20", "--weapon=glock-17", "--json", cwd=tmp_path, env=env)
    assert json.loads(answer) == odds(weapon="glock-17").as_dict()
    own = ROOT / "tests" / "cases" / "weapon-lists" / "excel-semicolons-cp1252.csv"
    guns = run(firearms, "weapons", f"--armoury={own}", "--json", cwd=tmp_path, env=env)
    assert json.loads(guns)[-1]["name"] == "Cañón de mano"
