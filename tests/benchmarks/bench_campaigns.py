"""Three campaigns of 10,000 rolls and 500 guns each, beside one that has only just begun."""

import random
from functools import cache

from firearms_core.campaigns import UNDO_STEPS, Campaign, SavedState
from firearms_core.engine import RandomDice
from firearms_core.fight import armoury, firing, hit_points
from firearms_core.form import Editing
from tests.benchmarks.bench_large_fight import SHOT, median_roll
from tests.benchmarks.bench_startup import visit
from tests.benchmarks.harness import Line
from tests.browser.driving import open_app, wait_for_snapshot
from tests.browser.playing import TABLET
from tests.browser.storing import store_for_later
from tests.core.saved_states import own_guns, played, with_rolls
from tests.core.support import opened

CHROMIUMS_QUOTA = 5 * 2**20


def measure(bench):
    full, empty = three_campaigns(), played(opened(SHOT).logged("It begins."))
    ours, baseline = bench.in_turn(lambda: trial(bench, full), lambda: trial(bench, empty))
    what = "three campaigns of 10,000 rolls and 500 guns"
    yield Line(f"Storage for {what}", "k characters", ours["size"], limit=CHROMIUMS_QUOTA / 1000)
    yield Line(f"Later visit with {what}", "ms", ours["start"], baseline["start"], 1.5)
    yield Line(f"A roll with {what}", "ms", ours["roll"], baseline["roll"], 1.5)


@cache
def three_campaigns():
    campaigns = {}
    for number in range(3):
        fight = armoury.import_guns(opened(SHOT), own_guns(500, f"2d6+{number + 1}"))
        campaigns[f"game-{number}"] = Campaign(with_rolls(fight, 10_000, number), f"Game {number}")
    state, dice = SavedState(campaigns, tuple(campaigns)), RandomDice(random.Random(0))
    for _ in range(UNDO_STEPS):
        state = state.after(
            "Roll", Editing(hit_points.rest(firing.begin(state.fight, dice), [1, 2]))
        )
    return state


def trial(bench, state):
    with bench.serve(bench.site) as (url, _), bench.profile(**TABLET) as context:
        visit(bench, context, url, before_leaving=wait_for_snapshot)
        size = store_for_later(context, url, state)
        start = visit(bench, context, url)["ms"]
        roll = median_roll(open_app(bench.tab(context), url))
    return {"size": size / 1000, "start": start, "roll": roll}
