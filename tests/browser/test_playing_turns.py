"""The tactics in a browser: fetched when needed, and with the same figures as in CPython."""

import json

from firearms_core import forecast
from tests.browser.driving import open_app, run_python
from tests.browser.playing import expect_exact, press
from tests.core.board_fights import foe, party

FIGHT = [
    party("Jack", hp=20, weapon="thompson", attack=3, spares=10),
    foe("Dog", number=3, hp=6, plain="1d6", attack=2, place="30 m"),
]
FIND = "import importlib.util; bool(importlib.util.find_spec('firearms_core.tactics'))"


def test_five_gangers_take_one_tap_and_a_seed_gives_the_same_figures(new_page, site_url):
    page = open_app(new_page(), site_url)
    press(page, "Fight")
    press(page, "Add")
    for name, side, boxes in (
        ("Jack", "Party", {"hp": 300, "initiative": -50}),
        ("Ganger", "Foes", {"hp": 6, "initiative": 50, "copies": 5}),
    ):
        page.locator(f"#input-add-side-{side.lower()}").check()
        for box, value in {"name": name, **boxes}.items():
            page.locator(f"#input-add-{box}").fill(str(value))
        press(page, "Add to the fight")
    press(page, "Close")
    press(page, "Start fight")
    assert not run_python(page, FIND)
    press(page, "Play the foes")
    expect_exact(page, acting="Jack")
    call = f"firearms_core.forecast({FIGHT}, rules='eldritch', fights=300, seed=7).as_dict()"
    there = run_python(page, f"import firearms_core, json; json.dumps({call})")
    assert json.loads(there) == forecast(FIGHT, rules="eldritch", fights=300, seed=7).as_dict()
