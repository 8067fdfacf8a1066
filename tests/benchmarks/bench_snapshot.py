"""Whether taking the snapshot slows the page: a change of AC meanwhile, beside one afterwards."""

import statistics

from tests.benchmarks.harness import Line
from tests.browser.driving import open_app, wait_for_snapshot

FIGHT = "#weapon=glock-17&mode=tf&attack=+16/+11/+6/+1&hp=40"
# After the worker starts, so that the changes meet it booting, importing and warming up.
WAITS = (0, 150, 300, 450, 600)

# Times a change until it is fully drawn.
CHANGE = """async ([ac, wait]) => {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const box = document.querySelector("[name=ac]");
    const start = performance.now();
    box.value = ac;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    do await new Promise((resolve) => setTimeout(resolve));
    while ("working" in document.documentElement.dataset);
    return performance.now() - start;
}"""


def measure(bench):
    (times,) = bench.in_turn(lambda: changes(bench))
    what = "A change while the snapshot is taken, beside one afterwards"
    meanwhile, afterwards = [times[wait] for wait in WAITS], times["afterwards"]
    yield Line(what, "ms", statistics.mean(meanwhile), afterwards, 1.25)
    for wait in WAITS:
        yield Line(f"  made {wait} ms after the worker starts", "ms", times[wait], afterwards)


def changes(bench):
    with bench.serve(bench.site) as (url, _), bench.profile() as context:
        page, meanwhile = open_app(bench.tab(context), url + FIGHT), {}
        # The first changes of a visit are slower for other reasons.
        for ac in range(10, 23):
            page.evaluate(CHANGE, [ac, 0])
        for ac, wait in enumerate(WAITS, 10):
            page.wait_for_event("worker", timeout=120_000)
            meanwhile[wait] = page.evaluate(CHANGE, [ac, wait])
        assert wait_for_snapshot(page)
        # With the same idle time before each, as a worker starts only after a second's pause.
        afterwards = [page.evaluate(CHANGE, [ac, 1000 + wait]) for ac, wait in enumerate(WAITS, 10)]
    return {**meanwhile, "afterwards": statistics.mean(afterwards)}
