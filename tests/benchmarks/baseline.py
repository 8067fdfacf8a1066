"""Fixed pages to measure start-up against. Neither grows with the app."""

import hashlib
import json
import shutil
import zipfile

from site_build import wheels
from site_build.paths import NODE_MODULES, PYODIDE

ONE_SHOT = """
import firearms_core
from pyscript import document

shot = firearms_core.odds(weapon="glock-17", attack=6, ac=15, hp=12)
document.body.textContent = shot.as_dict()["targets"][0]["p_hit"]
document.documentElement.dataset.state = "ready"
"""
OPENING = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>'
BARE_PYODIDE = """<script type="module">
import { loadPyodide } from "./pyodide/pyodide.mjs";
document.body.textContent = (await loadPyodide()).runPython("1 + 1");
document.documentElement.dataset.state = "ready";
</script>"""


def build_fixed_site(site):
    """`index.html` is stock PyScript with icepool and the rules wheel. `bare.html` is Pyodide."""
    shutil.copytree(PYODIDE, site / "pyodide")
    shutil.copytree(NODE_MODULES / "@pyscript/core/dist", site / "pyscript")
    available = wheels.libraries() | wheels.ours()
    _add_micropip(site / "pyodide", available["micropip"])
    packages = [
        f"./{_without_requirements(available[name], site).name}"
        for name in ("icepool", "firearms_core")
    ]
    config = json.dumps({"interpreter": "./pyodide/pyodide.mjs", "packages": packages})
    scripts = (
        '<script type="module" src="pyscript/core.js"></script>'
        f"<script type='py' config='{config}'>{ONE_SHOT}</script>"
    )
    (site / "index.html").write_text(OPENING + scripts, encoding="utf-8")
    (site / "bare.html").write_text(OPENING + BARE_PYODIDE, encoding="utf-8")


def _add_micropip(folder, wheel):
    """The npm package lists micropip but lacks its wheel, and PyPI's has another checksum."""
    shutil.copy(wheel, folder)
    path = folder / "pyodide-lock.json"
    lock = json.loads(path.read_text(encoding="utf-8"))
    checksum = hashlib.sha256(wheel.read_bytes()).hexdigest()
    lock["packages"]["micropip"] |= {"file_name": wheel.name, "sha256": checksum}
    path.write_text(json.dumps(lock), encoding="utf-8")


def _without_requirements(wheel, folder):
    """Repack a wheel, so that micropip asks no index for what it depends on."""
    name, version = wheel.name.split("-")[:2]
    with zipfile.ZipFile(wheel) as archive:
        files = {
            path: archive.read(path) for path in archive.namelist() if ".dist-info/" not in path
        }
    return wheels.write_wheel(folder, name, version, files)
