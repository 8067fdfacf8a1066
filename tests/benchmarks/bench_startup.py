"""From navigation until Python answers, beside a fixed page on stock PyScript."""

from pathlib import Path

from firearms_core.saves import loads
from tests.benchmarks.harness import Line
from tests.browser.driving import open_app, wait_for_snapshot
from tests.browser.storing import store_for_later

FIGHT = Path(__file__).parents[1] / "fixtures/save-v1-thirteen-creatures.json"
NOTE_WHEN_READY = """
new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""
FIGURES = """() => ({
    ms: readyAt,
    kB: ["navigation", "resource"]
        .flatMap((type) => performance.getEntriesByType(type))
        .filter((entry) => entry.startTime < readyAt)
        .reduce((sum, entry) => sum + entry.encodedBodySize / 1000, 0),
})"""
# Lets the browser finish its own start, or writing its caches, before the clock runs.
SETTLE_MILLISECONDS = 1000


def measure(bench):
    ours, fixed, bare = bench.in_turn(
        lambda: our_visits(bench),
        lambda: fixed_visits(bench, ""),
        lambda: fixed_visits(bench, "bare.html"),
    )
    yield Line("First visit, until Python answers", "ms", ours["first"], fixed["first"], 0.45)
    yield Line("The floor: bare Pyodide's first visit", "ms", bare["first"], fixed["first"])
    yield Line("Gzipped bytes fetched until then", "kB", ours["kB"], fixed["kB"], 0.7)
    yield Line("Later visit", "ms", ours["later"], fixed["later"], 0.2)
    yield Line("Later visit, server gone", "ms", ours["offline"], fixed["later"], 0.2)
    yield Line("Later visit, with a saved fight of 13", "ms", ours["fight"], fixed["later"], 0.22)
    yield Line("Bare Pyodide's later visit", "ms", bare["later"], fixed["later"])


def our_visits(bench):
    with bench.serve(bench.site) as (url, server), bench.profile() as context:
        first = visit(bench, context, url, before_leaving=wait_for_snapshot)
        later = visit(bench, context, url)
        fight = visit_with_fight(bench, context, url)
        server.stop()
        offline = visit(bench, context, url)
    times = {"first": first, "later": later, "fight": fight, "offline": offline}
    return {"kB": first["kB"], **{name: figures["ms"] for name, figures in times.items()}}


def fixed_visits(bench, page):
    with bench.serve(bench.fixed_site) as (url, _), bench.profile() as context:
        first, later = visit(bench, context, url + page), visit(bench, context, url + page)
    return {"kB": first["kB"], "first": first["ms"], "later": later["ms"]}


def visit_with_fight(bench, context, url):
    def check_and_forget(page):
        assert "Cultist" in page.locator("main").inner_text()
        page.evaluate("localStorage.clear()")

    # As this version would have saved it, so that the visit does not time a migration.
    store_for_later(context, url, loads(FIGHT.read_bytes()))
    return visit(bench, context, url, before_leaving=check_and_forget)


def visit(bench, context, url, before_leaving=None):
    with bench.tab(context) as page:
        page.add_init_script(NOTE_WHEN_READY)
        page.wait_for_timeout(SETTLE_MILLISECONDS)
        figures = open_app(page, url).evaluate(FIGURES)
        if before_leaving:
            before_leaving(page)
    return figures
