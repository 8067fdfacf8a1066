"""From navigation until Python answers, beside the same app on plain PyScript."""

from tests.benchmarks.harness import Line
from tests.browser.driving import WITHOUT_SERVICE_WORKER, open_app, wait_until_cached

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
    ours, plain = bench.in_turn(lambda: our_visits(bench), lambda: plain_visits(bench))
    yield Line("First visit, until Python answers", "ms", ours["first"], plain["first"], 0.55)
    yield Line("Gzipped bytes fetched until then", "kB", ours["kB"], plain["kB"], 0.85)
    yield Line("Later visit", "ms", ours["later"], plain["later"], 0.33)
    yield Line("Later visit, server gone", "ms", ours["offline"], plain["later"], 0.33)


def our_visits(bench):
    with bench.serve(bench.site) as (url, server), bench.profile() as context:
        first = visit(bench, context, url, before_leaving=wait_until_cached)
        later = visit(bench, context, url)
        server.stop()
        offline = visit(bench, context, url)
    return {"first": first["ms"], "kB": first["kB"], "later": later["ms"], "offline": offline["ms"]}


def plain_visits(bench):
    with bench.serve(bench.plain_site) as (url, _), bench.profile() as context:
        context.add_init_script(WITHOUT_SERVICE_WORKER)
        first = visit(bench, context, url)
        later = visit(bench, context, url)
    return {"first": first["ms"], "kB": first["kB"], "later": later["ms"]}


def visit(bench, context, url, before_leaving=None):
    with bench.tab(context) as page:
        page.add_init_script(NOTE_WHEN_READY)
        page.wait_for_timeout(SETTLE_MILLISECONDS)
        figures = open_app(page, url).evaluate(FIGURES)
        if before_leaving:
            before_leaving(page)
    return figures
