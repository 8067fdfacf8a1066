"""Until the form and the default answer are on screen, beside the same page with no script."""

import re
import shutil
import tempfile
from pathlib import Path

from tests.benchmarks.harness import Line

# The later of the first paint, and the first frame in which both are laid out and visible.
NOTE_WHEN_SHOWN = """
const painted = new Promise((resolve) =>
    new PerformanceObserver((list) => {
        const [entry] = list.getEntriesByName("first-contentful-paint");
        if (entry) resolve(entry.startTime);
    }).observe({ type: "paint", buffered: true }),
);
const visible = new Promise(function look(resolve) {
    requestAnimationFrame(() => {
        const shown = ["select[name=weapon]", "[data-result=p_hit][data-exact]"].every((selector) =>
            document.querySelector(selector)?.checkVisibility({ visibilityProperty: true }),
        );
        if (shown) resolve(performance.now());
        else look(resolve);
    });
});
window.shownAt = Promise.all([painted, visible]).then((times) => Math.max(...times));
"""
SCRIPTS = re.compile(r'<script\b.*?</script>|<link rel="modulepreload"[^>]*>', re.DOTALL)


def measure(bench):
    with tempfile.TemporaryDirectory() as scratch:
        static = shutil.copytree(bench.site, Path(scratch, "static"))
        index = static / "index.html"
        index.write_text(SCRIPTS.sub("", index.read_text(encoding="utf-8")), encoding="utf-8")
        ours, baseline = bench.in_turn(
            lambda: shown(bench, bench.site), lambda: shown(bench, static)
        )
    yield Line("Form and default answer on screen", "ms", ours, baseline, 2)


def shown(bench, site):
    with bench.serve(site) as (url, _), bench.profile() as context:
        page = bench.tab(context)
        page.add_init_script(NOTE_WHEN_SHOWN)
        page.wait_for_timeout(1000)
        page.goto(url)
        return page.evaluate("shownAt")
