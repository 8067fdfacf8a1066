"""Whether taking the snapshot slows the page: a change of AC meanwhile, beside one afterwards."""

import statistics

from tests.benchmarks.harness import Line
from tests.browser.driving import open_app, wait_for_snapshot

FIGHT = "#weapon=glock-17&mode=tf&attack=+16/+11/+6/+1&hp=40"
CHANGES = 4
# The worker has so long before each change, which so meet it booting, importing and warming up.
WORKING_MS = 100

NOTE_STEPS = """
window.Worker = class extends Worker {
    postMessage(message) {
        super.postMessage(message);
        window.onStep?.();
    }
};
"""
# Times a change until it is fully drawn.
CHANGE = """async ([ac, wait, afterAStep]) => {
    if (afterAStep) await new Promise((resolve) => (window.onStep = resolve));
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
    meanwhile, afterwards = [times[number] for number in range(CHANGES)], times["afterwards"]
    yield Line(what, "ms", statistics.mean(meanwhile), afterwards, 1.25)
    yield Line("The slowest of those changes", "ms", max(meanwhile), afterwards)


def changes(bench):
    with bench.serve(bench.site) as (url, _), bench.profile() as context:
        context.add_init_script(NOTE_STEPS)
        page = open_app(bench.tab(context), url + FIGHT)
        # The first changes of a visit are slower for other reasons.
        for ac in range(10, 23):
            page.evaluate(CHANGE, [ac, 0])
        meanwhile = {n: page.evaluate(CHANGE, [10 + n, WORKING_MS, True]) for n in range(CHANGES)}
        assert wait_for_snapshot(page)
        # With the same idle time before each, as the worker goes on only after a second's pause.
        afterwards = [page.evaluate(CHANGE, [10 + n, 1000 + WORKING_MS]) for n in range(CHANGES)]
    return {**meanwhile, "afterwards": statistics.mean(afterwards)}
