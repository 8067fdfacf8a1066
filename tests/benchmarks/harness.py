"""What every benchmark module is given, and what it gives back.

A benchmark is a module `bench_*.py` in this folder with a function `measure(bench)` that yields
`Line`s. It is called once for each CPU slowdown, or only once if it sets `SAME_AT_ANY_SPEED`.
"""

import statistics
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Playwright

from site_build.server import SiteServer
from tests.browser.driving import WITHOUT_SERVICE_WORKER, open_app


@dataclass(frozen=True)
class Line:
    """One figure. `at_most` is the target for ours divided by the baseline; `limit`, for ours."""

    what: str
    unit: str
    ours: float
    baseline: float | None = None
    at_most: float | None = None
    limit: float | None = None

    @property
    def ratio(self):
        return self.ours / self.baseline if self.baseline else None

    @property
    def missed(self):
        if self.limit is not None:
            return self.ours > self.limit
        return self.at_most is not None and self.ratio > self.at_most


@dataclass(frozen=True)
class Bench:
    playwright: Playwright
    launch_options: dict
    site: Path
    fixed_site: Path
    runs: int
    slowdown: int

    def in_turn(self, *trials):
        """Call each trial `runs` times, taking turns, and return the median of each.

        A trial returns a number, or a dict of numbers.
        """
        rounds = [[trial() for trial in trials] for _ in range(self.runs)]
        return [_median(samples) for samples in zip(*rounds, strict=True)]

    @contextmanager
    def serve(self, folder):
        """Serve a site as Pages would, and give its address and its server."""
        with SiteServer({"/firearms/": folder}) as server:
            server.compress_ahead()
            yield f"{server.origin}/firearms/", server

    @contextmanager
    def profile(self, **options):
        """A browser with an empty profile on disk, so that its caches are a real browser's."""
        with tempfile.TemporaryDirectory() as folder:
            chromium = self.playwright.chromium
            context = chromium.launch_persistent_context(folder, **self.launch_options, **options)
            try:
                yield context
            finally:
                context.close()

    def tab(self, context):
        """A new tab, with its CPU slowed."""
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": self.slowdown})
        return page

    @contextmanager
    def app(self, fragment="", **options):
        """The app, ready, in a slowed tab. `driving.run_python(page, code)` reaches its Python."""
        with self.serve(self.site) as (url, _), self.profile(**options) as context:
            context.add_init_script(WITHOUT_SERVICE_WORKER)
            yield open_app(self.tab(context), url + fragment)


def _median(samples):
    if isinstance(samples[0], dict):
        return {key: statistics.median(sample[key] for sample in samples) for key in samples[0]}
    return statistics.median(samples)
