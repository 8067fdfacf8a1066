"""The build runs other programs through these functions."""

import json
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from site_build.paths import ROOT, STEPS


class BuildError(Exception):
    """A step failed for a reason that the message explains in full."""


def run(*command: str | Path, cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> None:
    words = [str(word) for word in command]
    if subprocess.run(words, cwd=cwd, env=env, check=False).returncode:
        raise BuildError(f"This command failed: {' '.join(words)}")


def node_program(name: str) -> str:
    """The program is `node` or `npm`, and the result is its path."""
    if found := shutil.which(name):
        return found
    raise BuildError(f"`{name}` is not on PATH. Install Node 20 or later.")


def run_node(script: str, **options: Any) -> None:
    """The script is in `site_build/node`, and reads its options as JSON from its first argument."""
    run(node_program("node"), STEPS / "node" / script, json.dumps(options, default=str))
