"""esbuild bundles the scripts and styles. Sources are named by their path under `web/`."""

import json
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from site_build.tools import run_node


@dataclass(frozen=True)
class Bundles:
    hashed: Mapping[str, list[str]]
    """Each module or stylesheet has its file's name, and then those of the chunks it imports."""
    classic: Mapping[str, str]
    """Each classic script has its text."""


def bundle(
    out: Path,
    *,
    hashed: Sequence[str] = (),
    classic: Sequence[str] = (),
    constants: Mapping[str, object],
    split: bool = True,
) -> Bundles:
    """The `hashed` files are written into `out`. The sources read `constants` as globals."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        run_node(
            "bundle.js",
            hashed=hashed,
            classic=classic,
            define={name: json.dumps(value) for name, value in constants.items()},
            splitting=split,
            out=out,
            report=report,
        )
        return Bundles(**json.loads(report.read_text(encoding="utf-8")))
