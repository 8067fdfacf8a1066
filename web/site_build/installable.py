"""Icons, a manifest and a service worker make the site an app for the home screen."""

import base64
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from site_build.assets import ASSETS, add_asset
from site_build.bundle import bundle
from site_build.cache import cached, files_under, fingerprint
from site_build.paths import STEPS, WEB
from site_build.tools import run_node

NAME = "Firearms calculator"
SHORT_NAME = "Firearms"
INK = "#1b1a17"
MANIFEST = "manifest.webmanifest"
MARK = WEB / "icons/mark.svg"
# The margin is a share of the side. Android may crop a maskable icon to a circle of 80%.
PNG_ICONS: dict[str, dict[str, float]] = {
    "icon-192": {"size": 192, "margin": 0},
    "icon-512": {"size": 512, "margin": 0},
    "maskable": {"size": 512, "margin": 0.08},
    "apple": {"size": 180, "margin": 0.02},
}


def add_icons(site: Path) -> dict[str, str]:
    """The result has the address of each of `PNG_ICONS`, and of "mark"."""

    def draw(out: Path) -> None:
        run_node("icons.js", mark=MARK, background=INK, icons=PNG_ICONS, out=out)

    drawn = cached("icons", [MARK, STEPS / "node/icons.js", Path(__file__)], draw)
    return {icon.stem: f"{ASSETS}/{add_asset(site, icon)}" for icon in [MARK, *files_under(drawn)]}


def write_manifest(site: Path, icons: Mapping[str, str]) -> None:
    def icon(name: str, purpose: str) -> dict[str, str]:
        sizes = "{size}x{size}".format_map(PNG_ICONS[name])
        return {"src": icons[name], "sizes": sizes, "type": "image/png", "purpose": purpose}

    # It has no "id", which resolves against the origin, so two copies of the site would be one app.
    manifest = {
        "name": NAME,
        "short_name": SHORT_NAME,
        "description": "Exact odds, dice and ammunition for tabletop gunfights.",
        "lang": "en",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": INK,
        "theme_color": INK,
        "icons": [icon("icon-192", "any"), icon("icon-512", "any"), icon("maskable", "maskable")],
    }
    (site / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def write_service_worker(site: Path, build_id: str) -> None:
    """The worker precaches every file that is now in the site."""
    source = "js/offline/worker.js"
    precache = {"build": build_id, "files": [_precache_entry(site, p) for p in files_under(site)]}
    text = bundle(site, classic=[source], constants={"PRECACHE": precache}).classic[source]
    (site / "sw.js").write_text(text, encoding="utf-8")


def _precache_entry(site: Path, path: Path) -> dict[str, str | None]:
    content = path.read_bytes()
    return {
        "url": path.relative_to(site).as_posix(),
        "revision": None if path.parent.name == ASSETS else fingerprint([content]),
        # A half-deployed site can answer with another build's page. This refuses it.
        "integrity": f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}",
    }
