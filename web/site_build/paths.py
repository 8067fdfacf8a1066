from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WEB = ROOT / "web"
STEPS = WEB / "site_build"
NODE_MODULES = WEB / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
SITE = ROOT / "_site"
WORK = ROOT / ".build"
VENV = ROOT / ".venv"
