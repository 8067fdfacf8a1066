"""The best plan: its speed beside plain recursion, its growth, its slices and its memory."""

import json
from pathlib import Path

from tests.benchmarks.harness import Line
from tests.benchmarks.in_page import timed
from tests.browser.driving import run_python

TESTS = Path(__file__).parents[1]
SOURCE = (TESTS / "benchmarks/timed_plans.py").read_text(encoding="utf-8")
CASES = json.loads((TESTS / "cases/plans.json").read_text(encoding="utf-8"))
BOSS = next(case["scenario"] for case in CASES if case["name"] == "the boss")
LONG = {"weapon": "hk-mp5", "attack": "+16/+11/+6/+1", "ac": 20, "hp": 200, "turns": 6}
GANG = {"weapon": "hk-mp5", "attack": "+11/+6/+1", "foes": 6, "hp": 30, "spares": "3 mags"}
WIDEST = {"turns": 6, "foes": 12, "targets": 3, "weapon": "hk-mp5", "spares": 45}
LARGEST = {
    "12 foes of 40 hp, split fire": WIDEST | {"attack": "26/21/16/11/6/1", "hp": 40},
    "12 foes of 10,000 hp, split fire": WIDEST | {"attack": "26/21/16/11/6/1", "hp": 10_000},
    "six attacks at 600 hp, 45 spares": LONG
    | {"attack": "26/21/16/11/6/1", "hp": 600, "spares": 45, "price": 0},
    "sweeps of up to 100 shots": WIDEST
    | {"rules": "eldritch", "weapon": "thompson", "rate": 100, "capacity": 1000, "hp": 100},
}
GROWTH = (
    {f"{turns} turns": {"turns": turns} for turns in range(1, 7)}
    | {f"{hp} hp": {"hp": hp} for hp in (25, 50, 100, 200, 400)}
    | {f"{foes} foes of 15 hp": {"foes": foes, "hp": 15} for foes in (1, 2, 3, 6, 12)}
)
WASM_HEAP = "async () => (await firearmsPython)._module.HEAP8.length / 1e6"


def measure(bench):
    def trial(name, fields):
        return lambda: run_python(page, f"{SOURCE}\n{name}({fields})")

    with bench.app() as page:
        ours, plain = bench.in_turn(trial("ours", BOSS), trial("baseline", BOSS))
        assert abs(ours["score"] - plain["score"]) < 1e-9
        yield Line("The boss, beside plain recursion", "ms", ours["ms"], plain["ms"], 1 / 15)
        yield Line("The boss: its first horizon", "ms", ours["first"])
        yield Line("The boss: its longest slice", "ms", ours["slice"])
        (refusal,) = bench.in_turn(trial("refused", BOSS | {"turns": 7}))
        yield Line("Refusing a seventh turn", "ms", refusal)
        trials = [trial("ours", BOSS | changes) for changes in GROWTH.values()]
        for what, figures in zip(GROWTH, bench.in_turn(*trials), strict=True):
            yield Line(f"Growth: the boss with {what}", "ms", figures["ms"])
        trials = [trial("ours", GANG | {"targets": targets}) for targets in (3, 2, 1)]
        bursts, *gangs = bench.in_turn(timed(page, "plain_bursts"), *trials)
        for targets, figures in zip((3, 2, 1), gangs, strict=True):
            what = f"Six foes of 30 hp, {targets} at once"
            yield Line(
                f"{what}: all turns, beside the four bursts", "ms", figures["last"], bursts, 1
            )
            yield Line(f"{what}: its final plan, beside them", "ms", figures["ms"], bursts)
            yield Line(f"{what}: turns left unplanned", "of 3", 3 - figures["turns"], limit=0)
    # A heap never shrinks, so this page has not run the baseline.
    with bench.app() as page:
        for what, fields in ("endless spares", LONG), ("30 spares", LONG | {"spares": 30}):
            figures = trial("ours", fields)()
            assert figures["turns"] == 6
            yield Line(f"6 turns of four attacks at 200 hp, {what}", "ms", figures["ms"])
        # These take seconds and their work is counted, so each is run once.
        for what, fields in LARGEST.items():
            figures = trial("ours", fields)()
            yield Line(f"Largest: {what} (turns planned: {figures['turns']})", "ms", figures["ms"])
            yield Line(f"Largest: {what}, its longest slice", "ms", figures["slice"])
        yield Line(
            "The wasm heap after the largest plans", "MB", page.evaluate(WASM_HEAP), limit=64
        )
