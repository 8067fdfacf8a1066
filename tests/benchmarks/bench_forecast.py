"""The forecast of "the ambush", beside plain icepool's four bursts."""

import json
from pathlib import Path

from firearms_core import forecast
from tests.benchmarks.harness import Line
from tests.benchmarks.in_page import timed
from tests.browser.driving import load_bundle, run_python

TESTS = Path(__file__).parents[1]
SOURCE = (TESTS / "benchmarks/timed_forecasts.py").read_text(encoding="utf-8")
CASES = json.loads((TESTS / "cases/forecasts.json").read_text(encoding="utf-8"))
AMBUSH = next(case["call"]["creatures"] for case in CASES if case["name"] == "the ambush")
TEN_TIMES = [creature | {"number": 10 * creature.get("number", 1)} for creature in AMBUSH]
WASM_HEAP = "async () => (await firearmsPython)._module.HEAP8.length / 1e6"


def measure(bench):
    def trial(call):
        return lambda: run_python(page, f"{SOURCE}\n{call}")

    with bench.app() as page:
        load_bundle(page, "tactics")
        baseline, whole, first, more, large = bench.in_turn(
            timed(page, "plain_bursts"),
            trial(f"ours({AMBUSH}, 10_000)"),
            trial(f"ours({AMBUSH}, 500)"),
            trial(f"with_one_more({AMBUSH}, 'Cultist')"),
            trial(f"ours({TEN_TIMES}, 1000)"),
        )
        assert whole["p"] == forecast(AMBUSH).p_any_down
        yield Line("The ambush: 10,000 fights", "ms", whole["ms"], baseline, 1)
        yield Line("The ambush: the first 500 fights", "ms", first["ms"], baseline, 0.15)
        yield Line("The ambush: 500 with one more cultist", "ms", more["ms"], baseline, 0.05)
        yield Line("The ambush: its longest slice", "ms", whole["slice"], baseline, 1 / 40)
        yield Line("Ten times the creatures: a round", "ms", large["round"], whole["round"], 15)
        yield Line("Ten times the creatures: the longest slice", "ms", large["slice"])
    # A heap never shrinks, so this page has not run the baseline.
    with bench.app() as page:
        load_bundle(page, "tactics")
        trial(f"ours({AMBUSH}, 100_000)")()
        yield Line("The wasm heap after 100,000 fights", "MB", page.evaluate(WASM_HEAP), limit=64)
