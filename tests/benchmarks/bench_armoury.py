"""A keystroke and a change of weapon with 5,000 own guns, beside the same with 50."""

import statistics

from firearms_core.fight import armoury
from tests.benchmarks.harness import Line
from tests.browser.driving import open_app
from tests.browser.playing import TABLET, settle
from tests.browser.storing import store
from tests.core.saved_states import own_guns, played
from tests.core.support import opened

CHANGES = 9

# From the event until every slice is done and painted.
CHANGE = """async ([name, value, kind]) => {
    const start = performance.now();
    const control = document.querySelector(`[name=${name}]`);
    control.value = value;
    control.dispatchEvent(new Event(kind, { bubbles: true }));
    do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    while (document.documentElement.hasAttribute("data-working"));
    return performance.now() - start;
}"""


def measure(bench):
    many, few = (played(armoury.import_guns(opened("hp=20"), own_guns(n))) for n in (5000, 50))
    ours, baseline = bench.in_turn(lambda: change(bench, many), lambda: change(bench, few))
    for what in ours:
        yield Line(f"{what} with 5,000 guns, beside 50", "ms", ours[what], baseline[what], 2)


def change(bench, table):
    with bench.app(**TABLET) as page:
        store(page, table)
        open_app(page, page.url.partition("#")[0])
        settle(page)
        listed = page.locator("[name=weapon] optgroup option").evaluate_all(
            "options => options.map((option) => option.value)"
        )
        guns = [gun for gun in listed if gun in table.fight.armoury][:CHANGES]
        changes = {
            "A keystroke": [("ac", 10 + number, "input") for number in range(CHANGES)],
            "A change of weapon": [("weapon", gun, "change") for gun in guns],
        }
        times = {
            what: statistics.median(page.evaluate(CHANGE, list(each)) for each in made)
            for what, made in changes.items()
        }
        assert page.locator("[name=weapon]").input_value() == guns[-1]
        return times
