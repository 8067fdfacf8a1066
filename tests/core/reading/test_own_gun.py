"""Making one gun of a group's own."""

import pytest

from firearms_core.weapon_lists import make_model
from tests.core.gun_lists import D20, PISTOL
from tests.core.support import refusal


def test_the_same_gun_is_equal_however_it_is_typed():
    typed = {**PISTOL, "damage": "2D6", "increment": "6 squares", "accuracy": 2, "threat": ""}
    assert make_model(D20, typed, ()) == make_model(D20, PISTOL, ())


@pytest.mark.parametrize(
    ("name", "taken", "expected"),
    [
        ("Uzi", (), "uzi-2"),
        ("Uzi", ("uzi-2",), "uzi-3"),
        ("Custom", (), "custom-2"),
        ("Наган", (), "наган"),
        ("南部 14", (), "南部-14"),
        ("???", ("gun",), "gun-2"),
    ],
)
def test_an_id_is_a_slug_that_no_other_gun_has(name, taken, expected):
    assert make_model(D20, {**PISTOL, "name": name}, taken).id == expected


@pytest.mark.parametrize(
    ("field", "value"), [("name", " "), ("damage", ""), ("recoil", -1), ("ac", 3)]
)
def test_a_bad_gun_is_refused_on_its_field(field, value):
    assert refusal(make_model, D20, {**PISTOL, field: value}, ()).field == field
