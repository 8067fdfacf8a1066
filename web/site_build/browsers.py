"""The browsers that the tests drive are found here, and installed where that is allowed."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from site_build.tools import BuildError, run

CHROMIUM_NAMES = (
    "google-chrome-stable",
    "google-chrome",
    "chromium",
    "chromium-browser",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
FIREFOX_NAMES = ("firefox-esr", "firefox")
# Newer releases of Debian and Ubuntu have only the second.
WEBKIT_DRIVER_PACKAGES = ("webkit2gtk-driver", "webkitgtk-webdriver")


def find_chromium() -> str | None:
    """$CHROMIUM comes first, then the system's browsers, and then Playwright's."""
    if chosen := os.environ.get("CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise BuildError(f"CHROMIUM is set to {chosen}, which is not a program.")
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None) or _playwrights_chromium()


def find_firefox() -> str | None:
    return next(filter(None, map(shutil.which, FIREFOX_NAMES)), None)


def has_webkit() -> bool:
    return all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))


def ensure_chromium() -> None:
    if find_chromium():
        return
    print("Installing Chromium", flush=True)
    try:
        run(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")
        if _can_use_apt():
            run(sys.executable, "-m", "playwright", "install-deps", "chromium")
    except BuildError:
        if not _can_use_apt():
            raise BuildError(
                "Playwright could not install Chromium. Install Chrome or Chromium yourself, "
                "and set CHROMIUM to its path if it is not on PATH."
            ) from None
        _apt_install(["chromium"])


def ensure_webkit_and_firefox() -> None:
    """CI must run their tests. Anywhere else those are skipped if the browser is not there."""
    if not os.environ.get("CI"):
        return
    wanted: list[Sequence[str]] = []
    if not has_webkit():
        wanted += [WEBKIT_DRIVER_PACKAGES, ["xvfb"]]
    if not find_firefox():
        wanted.append(["firefox-esr"])
    if wanted and not _can_use_apt():
        names = ", ".join(" or ".join(choices) for choices in wanted)
        raise BuildError(f"CI needs WebKit and Firefox. Install these packages: {names}.")
    if wanted:
        _apt_install(*wanted)


def _playwrights_chromium() -> str | None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


def _can_use_apt() -> bool:
    return sys.platform == "linux" and bool(shutil.which("apt-get")) and os.geteuid() == 0


def _apt_install(*wanted: Sequence[str]) -> None:
    """Each of `wanted` is the names that one package goes by."""
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    run("apt-get", "update", "-qq", env=quiet)
    packages = [next(filter(_is_installable, names), names[0]) for names in wanted]
    run("apt-get", "install", "-qq", "-y", "--no-install-recommends", *packages, env=quiet)


def _is_installable(package: str) -> bool:
    trial = ["apt-get", "install", "--simulate", package]
    return subprocess.run(trial, capture_output=True, check=False).returncode == 0
