"""The whole site is put together here."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from firearms_page.documents import pages
from site_build import installable, licences, runtime
from site_build.assets import ASSETS, add_asset
from site_build.bundle import bundle
from site_build.cache import fingerprint
from site_build.head import CHARTS, ENTRY_SCRIPTS, INLINE_SCRIPTS, STYLESHEET, Head
from site_build.paths import WEB

EMBED_HOST = "js/embed-host.js"
SNAPSHOT_WORKER = "js/runtime/snapshot-worker.js"


def build_site(site: Path) -> None:
    """Whatever the folder `site` held is replaced."""
    sources = runtime.python_files() | {"interpreter": WEB / "js/runtime/interpreter.js"}
    shutil.rmtree(site, ignore_errors=True)
    site.mkdir(parents=True)
    files = {
        key: {"name": add_asset(site, source), "size": source.stat().st_size}
        for key, source in sources.items()
    }
    constants = {"RUNTIME_FILES": json.dumps(files), "PYODIDE_LOCK": runtime.lock()}
    # The worker holds the name of every Python file, so its own name tells snapshots apart.
    worker = bundle(site / ASSETS, hashed=[SNAPSHOT_WORKER], constants=constants, split=False)
    [worker_name] = worker.hashed[SNAPSHOT_WORKER]
    build_id = _write_pages(site, constants=constants | {"SNAPSHOT_WORKER": worker_name})
    installable.write_service_worker(site, build_id)


def _write_pages(site: Path, *, constants: Mapping[str, object]) -> str:
    """The pages are written with their scripts, styles and icons. The result is the build's id."""
    bundles = bundle(
        site / ASSETS,
        hashed=[STYLESHEET, CHARTS, *sorted(set(ENTRY_SCRIPTS.values()))],
        classic=[*INLINE_SCRIPTS, EMBED_HOST],
        constants=constants,
    )
    # Wikis link to this one, so its name never changes.
    (site / "embed-host.js").write_text(bundles.classic[EMBED_HOST], encoding="utf-8")
    icons = installable.add_icons(site)
    installable.write_manifest(site, icons)

    unstamped = Head(bundles, icons, build_id="")
    notices = licences.page(unstamped.stylesheet(), unstamped.icon())
    (site / "licences.html").write_text(notices, encoding="utf-8")
    build_id = fingerprint([site, *pages.pages(unstamped).values()])
    for name, html in pages.pages(Head(bundles, icons, build_id)).items():
        (site / name).write_text(html, encoding="utf-8")
    return build_id
