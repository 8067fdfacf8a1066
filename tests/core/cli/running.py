"""The command's tests share these lists, and a way to run it in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
LISTS = ROOT / "tests" / "cases" / "weapon-lists"
ARMOURY = f"--armoury={LISTS / 'clean.csv'}"


def in_a_process(*arguments, env=(), **streams):
    return subprocess.run(
        [sys.executable, "-m", "firearms_core", *arguments],
        cwd=ROOT,
        env={**os.environ, **dict(env)},
        stderr=subprocess.PIPE,
        check=False,
        **{"stdout": subprocess.PIPE, **streams},
    )
