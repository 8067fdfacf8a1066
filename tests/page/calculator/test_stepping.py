"""The - and + buttons: the page's own script, run by Node on the controls that Python draws."""

import json
import subprocess

import pytest

from site_build.paths import WEB
from site_build.tools import node_program
from tests.page.player import Player
from tests.page.units import with_rules

SCRIPT = """
import { stepped } from "./js/stepping.js";
const [texts, by, box] = JSON.parse(process.argv[1]);
console.log(JSON.stringify(texts.map((text) => [-by, by].map((step) => stepped(text, step, box)))));
"""


@pytest.mark.parametrize(
    ("units", "name", "expected"),
    [
        (
            "metres",
            "range",
            {
                "30 ft": ["7.5", "10.5"],
                "4 Squares": ["4.5", "7.5"],
                "4,5": ["3", "6"],
                "10/20 yd.": ["7.5/16.5", "10.5/19.5"],
                "0": ["0", "1.5"],
                "3 km": [None, None],
            },
        ),
        ("feet", "range", {"10 m": ["30", "35"], "32": ["30", "35"], "1,000'": ["995", "1005"]}),
        ("squares", "flee", {"10 m": ["6", "7"], "-15 ft": ["-4", "-2"]}),
        (
            "feet",
            "damage_bonus",
            {
                "1d6+1": ["1d6", "1d6+2"],
                "d4 + 2d10": ["d4 + 2d10-1", "d4 + 2d10+1"],
                "1d6 - 100": ["1d6-100", "1d6-99"],
                "+0": ["-1", "+1"],
            },
        ),
        ("feet", "attack", {"8, 0": ["+7/-1", "+9/+1"], "1d6": [None, None]}),
        ("feet", "concealment", {"20%": ["19%", "21%"]}),
    ],
)
def test_a_box_steps_down_and_up_from_whatever_it_holds(units, name, expected):
    player = with_rules(units=units)
    attributes = player.control(name).element.attrib
    box = {key.removeprefix("data-"): value for key, value in attributes.items()}
    by = float(player.element(f"field-{name}-Raise").get("data-step"))
    arguments = ["--input-type=module", "-e", SCRIPT, json.dumps([list(expected), by, box])]
    printed = subprocess.check_output([node_program("node"), *arguments], cwd=WEB)
    assert dict(zip(expected, json.loads(printed), strict=True)) == expected


def test_minus_wounds_a_creature_that_is_below_zero():
    player = Player("hp=30")
    player.press("Fight", "Edit Foe")
    player.fill("Hit points", "-35")
    box = player.control("Hit points")
    text, limit = box["value"], box["data-wounded-from"]
    script = f"""import {{ woundStep }} from "./js/stepping.js";
    console.log(woundStep("{text}", -1, {{ woundedFrom: "{limit}" }}));"""
    sent = subprocess.check_output(
        [node_program("node"), "--input-type=module", "-e", script], cwd=WEB, text=True
    )
    player.fill("Hit points", sent.strip())
    assert player.creature("Foe").hp == -6
