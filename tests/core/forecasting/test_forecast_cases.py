"""The figures of encounters that were worked out apart from the product."""

import json
from math import sqrt
from pathlib import Path

import pytest

from firearms_core import forecast

CASES = json.loads((Path(__file__).parents[2] / "cases/forecasts.json").read_text(encoding="utf-8"))
FIGHTS = 3000


def figure(figures, path):
    for key in path.split("/"):
        figures = figures[int(key) if key.isdigit() else key]
    return figures


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_case_is_met_within_its_errors(case):
    figures = forecast(**case["call"], fights=FIGHTS).as_dict()
    for path, wanted in case["figures"].items():
        error = wanted["deviation"] * sqrt(1 / FIGHTS + 1 / case["fights"])
        allowed = 4.5 * error + 12 / FIGHTS
        assert figure(figures, path) == pytest.approx(wanted["mean"], abs=allowed), path
