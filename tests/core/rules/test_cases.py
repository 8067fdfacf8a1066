"""The reference cases: exact answers worked out apart from the product, and typed input."""

import json
from pathlib import Path

import pytest

from firearms_core import InputError, odds

CASES = Path(__file__).parents[2] / "cases"
ODDS = [
    {**case, "name": f"{file}: {case['name']}"}
    for file in ("odds.json", "house-rules.json")
    for case in json.loads((CASES / file).read_text(encoding="utf-8"))
]
TYPED = [
    case
    for name in ("typed-input.json", "pasted-input.json")
    for case in json.loads((CASES / name).read_text(encoding="utf-8"))
]


def refusal(scenario):
    with pytest.raises(InputError) as caught:
        odds(**scenario)
    return caught.value


@pytest.mark.parametrize("case", ODDS, ids=lambda case: case["name"])
def test_odds_case(case):
    if "refused" in case:
        assert refusal(case["scenario"]).field == case["refused"]
    else:
        answer = odds(**case["scenario"]).as_dict()
        assert {key: answer[key] for key in case["odds"]} == case["odds"]


@pytest.mark.parametrize("case", TYPED, ids=lambda case: f"{case['field']}={case['typed']}")
def test_typed_input_case(case):
    scenario = {**case["scenario"], case["field"]: case["typed"]}
    if "refused" in case:
        assert refusal(scenario).field == case["field"]
    else:
        clean = {**scenario, case["field"]: case["same_as"]}
        assert odds(**scenario).as_dict() == odds(**clean).as_dict()
