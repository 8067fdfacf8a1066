"""Files under `assets/` are named by their content, so no cache can mix up two builds."""

import shutil
from pathlib import Path

from site_build.cache import fingerprint

ASSETS = "assets"


def add_asset(site: Path, source: Path) -> str:
    """The file is copied into the site, and the result is its name within `assets/`."""
    name = f"{source.stem}-{fingerprint([source])}{source.suffix}"
    (site / ASSETS).mkdir(exist_ok=True)
    shutil.copyfile(source, site / ASSETS / name)
    return name
