"""This part of each page's <head> depends on the build."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from htpy import Node, fragment, link, meta, script
from markupsafe import Markup

from site_build.assets import ASSETS
from site_build.bundle import Bundles
from site_build.installable import INK, MANIFEST, SHORT_NAME

STYLESHEET = "styles/main.css"
ENTRY_SCRIPTS = {
    "index.html": "js/page.js",
    "embed.html": "js/page.js",
    "rules.html": "js/rules.js",
}
CHARTS = "js/charts.js"
INLINE_SCRIPTS = ("js/runtime/guard.js", "js/early.js")


@dataclass(frozen=True)
class Head:
    bundles: Bundles
    icons: Mapping[str, str]
    build_id: str

    def __call__(self, page: str) -> str:
        return Markup(fragment[self._elements(page)])

    def stylesheet(self) -> Node:
        return link(rel="stylesheet", href=f"{ASSETS}/{self.bundles.hashed[STYLESHEET][0]}")

    def icon(self) -> Node:
        return link(rel="icon", href=self.icons["mark"], type="image/svg+xml")

    def _elements(self, page: str) -> Iterator[Node]:
        yield meta(name="build", content=self.build_id)
        # They come before the stylesheet, which an inline script would otherwise wait for.
        for source in INLINE_SCRIPTS:
            yield script[Markup(self.bundles.classic[source].strip())]
        yield self.stylesheet()
        entry, *chunks = self.bundles.hashed[ENTRY_SCRIPTS[page]]
        yield script(type="module", src=f"{ASSETS}/{entry}")
        for chunk in chunks:
            yield link(rel="modulepreload", href=f"{ASSETS}/{chunk}")
        yield meta(name="charts", content=f"{ASSETS}/{self.bundles.hashed[CHARTS][0]}")
        yield self.icon()
        if page != "embed.html":
            yield link(rel="manifest", href=MANIFEST)
            yield link(rel="apple-touch-icon", href=self.icons["apple"])
            yield meta(name="theme-color", content=INK)
            yield meta(name="mobile-web-app-capable", content="yes")
            yield meta(name="apple-mobile-web-app-capable", content="yes")
            yield meta(name="apple-mobile-web-app-title", content=SHORT_NAME)
