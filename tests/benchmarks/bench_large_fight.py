"""A roll with 50 creatures, 500 guns and 5,000 log lines, beside one in the smallest fight."""

import statistics

from firearms_core.fight import armoury, roster
from tests.benchmarks.harness import Line
from tests.browser.driving import open_app
from tests.browser.playing import TABLET, settle
from tests.browser.storing import store
from tests.core.saved_states import own_guns, played
from tests.core.support import opened

SHOT = "weapon=hk-mp5&mode=df&attack=+8/+3&hp=10000"
ROLLS = 7
LINE = "At Foe [14] +10 = 24 against AC 15: hit, and 2d6 [3 4]: 7 damage"

# From the tap until every slice is done and painted. The save is written within the tap.
ROLL = """async () => {
    const start = performance.now();
    document.querySelector("#roll-button").click();
    const root = document.documentElement;
    await new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            if (root.hasAttribute("data-working")) return;
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(resolve));
        });
        watcher.observe(root, { attributes: true });
    });
    return performance.now() - start;
}"""


def measure(bench):
    large, small = save(creatures=50, guns=500, lines=5000), save(creatures=2, guns=1, lines=1)
    ours, baseline = bench.in_turn(lambda: roll(bench, large), lambda: roll(bench, small))
    yield Line("A roll with 50 creatures, 500 guns and 5,000 log lines", "ms", ours, baseline, 2)


def save(creatures, guns, lines):
    fight = armoury.import_guns(opened(SHOT), own_guns(guns))
    if creatures > 2:
        fight = roster.add_copies(fight, 2, creatures - 2)
    for _ in range(lines):
        fight = fight.logged(LINE)
    return played(fight)


def roll(bench, table):
    with bench.app(**TABLET) as page:
        store(page, table)
        open_app(page, page.url.partition("#")[0])
        return median_roll(page)


def median_roll(page):
    times = []
    for _ in range(ROLLS):
        settle(page)
        times.append(page.evaluate(ROLL))
    loaded = page.locator("[data-result=loaded]").get_attribute("data-exact")
    assert loaded == str(30 - 4 * ROLLS)
    return statistics.median(times)
