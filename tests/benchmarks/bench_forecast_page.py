"""The forecast of "the ambush" on the page, from a tap until its figures are painted."""

from tests.benchmarks.bench_forecast import SOURCE
from tests.benchmarks.harness import Line
from tests.benchmarks.in_page import timed
from tests.browser.driving import load_bundle, open_app, run_python
from tests.browser.playing import TABLET, press, settle
from tests.browser.storing import store
from tests.core.ambush import AMBUSH, on_the_board, prepared

# It taps, and waits for a figure that was drawn after the tap and then for every slice.
TAP = """async ([control, figure]) => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const { port1, port2 } = new MessageChannel();
    const start = performance.now();
    let [last, slice, isOver] = [start, 0, false];
    // Each slice is a message, so the gap between two of these holds one, with any painting.
    port1.onmessage = () => {
        const now = performance.now();
        [last, slice] = [now, Math.max(slice, now - last)];
        if (!isOver) port2.postMessage(0);
    };
    port2.postMessage(0);
    for (const old of document.querySelectorAll("[data-fights]")) delete old.dataset.fights;
    document.querySelector(control).click();
    do await painted();
    while (!document.querySelector(figure));
    const ms = performance.now() - start;
    while (document.documentElement.hasAttribute("data-working")) await painted();
    isOver = true;
    return { ms, slice };
}"""
OPEN_THE_FOLD = ["#forecast-fold > summary", "#board-forecast[data-fights]"]
ONE_MORE = ['[aria-label="Raise Cultist"]', "#risk-spread[data-fights]"]
FORGET = """
from firearms_page.forecast import runs, subjects
for kept in runs._runs, runs._playing, subjects._subjects:
    kept.clear()
"""


def measure(bench):
    with bench.app() as page:
        baseline, first, more = bench.in_turn(
            timed(page, "plain_bursts"), lambda: first_figures(bench), lambda: one_more(bench)
        )
    yield Line("On screen: the first figures, with the imports", "ms", first["ms"], baseline, 0.15)
    yield Line("On screen: new figures after one more cultist", "ms", more["ms"], baseline, 0.05)
    for what, figures in ("the first forecast", first), ("one more cultist", more):
        yield Line(
            f"On screen: the longest slice of {what}", "ms", figures["slice"], baseline, 1 / 40
        )


def opened(page, table):
    store(page, table)
    open_app(page, page.url.partition("#")[0])
    load_bundle(page, "tactics")
    settle(page)


def first_figures(bench):
    with bench.app(**TABLET) as page:
        opened(page, on_the_board())
        page.locator("#forecast").scroll_into_view_if_needed()
        settle(page)
        return page.evaluate(TAP, OPEN_THE_FOLD)


def one_more(bench):
    """The chart has played 7 cultists already, so all is forgotten but 500 fights with 6."""
    with bench.app(**TABLET) as page:
        opened(page, prepared())
        press(page, "Campaigns")
        page.locator("#risk-1").click()
        settle(page)
        run_python(page, f"{SOURCE}\n{FORGET}\nours({AMBUSH}, 500)")
        return page.evaluate(TAP, ONE_MORE)
