"""Lists that we write, and read back."""

import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from firearms_core import InputError
from firearms_core.rules import RULE_SETS
from firearms_core.schema import UNITS
from firearms_core.weapon_lists import decode, make_model, read_list, write_list
from tests.core.gun_lists import (
    D20,
    FIGURES,
    HEADER,
    PISTOL,
    guns,
    quick,
)


def test_other_columns_are_kept_as_notes_and_come_back_in_the_export():
    text = f"{HEADER},Cost,,id\nPistols,,,\nColt,{FIGURES},$40,=stolen,7\nLuger,{FIGURES},12"
    listing = read_list(D20, text)
    assert [model.notes for model in listing.models] == [
        (("Cost", "$40"), ("Notes", "=stolen")),
        (("Cost", "12"),),
    ]
    assert listing.remarks == [
        'Kept as notes: "Cost" and "Notes".',
        'Rows skipped as headings or notes: 2 ("Pistols").',
    ]
    exported = write_list(D20, listing.models)
    assert '"\'=stolen"' in exported
    assert guns(exported) == listing.models


def with_notes(count, notes):
    gun = make_model(D20, PISTOL, ())
    return tuple(
        replace(gun, id=f"g{n}", figures={**gun.figures, "name": f"G{n}"}, notes=notes(n))
        for n in range(count)
    )


@pytest.mark.slow
def test_a_full_armoury_with_notes_comes_back():
    models = with_notes(5000, lambda n: (("History", "Made in Liège, and lost. " * 20 + str(n)),))
    data = write_list(D20, models).encode()
    assert len(data) > 2_500_000
    assert guns(data) == models


@pytest.mark.parametrize(
    "note",
    [
        "<b>Old</b><table><tr><td>1",
        "|---|---|",
        "10d6¹, ²",
        pytest.param("long " * 30_000 + "note", id="long"),
    ],
)
def test_a_note_that_looks_like_something_else_comes_back(note):
    models = with_notes(2, lambda n: (("Notes", note),))
    assert guns(write_list(D20, models)) == models


@pytest.mark.parametrize("notes", [lambda n: (("A", "é" * 5100),), lambda n: ((f"A{n}", "x"),)])
def test_nothing_is_exported_that_import_would_refuse(notes):
    with pytest.raises(InputError, match="too many notes"):
        write_list(D20, with_notes(1000, notes))


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+1", "-1", "@SUM(A1)", "'quoted", "'=1", "＝1", ".577", "1/2", "TRUE", "Mar 10"],
)
def test_a_name_that_a_spreadsheet_would_change_is_written_as_text(name):
    model = make_model(D20, {**PISTOL, "name": name}, ())
    text = write_list(D20, [model])
    assert text.startswith("\ufeffname,")
    assert list(csv.reader(text.splitlines()))[1][0] == f"'{name}"
    assert guns(text) == (model,)


NAMES = st.text("*—=+-@'\",;|\t\n .e1aé\u00a0\u0301", max_size=8) | st.text(max_size=30)
NUMBERS = st.integers(1, 20)
DICE = st.sampled_from(["2d6", "d8-1", "-1", "7", "1d4+1d6"])
SOME_FIGURES = {
    "d20": {
        **dict.fromkeys(["increment", "capacity", "recoil", "penetration"], NUMBERS),
        "damage": DICE,
        "accuracy": st.integers(-3, 3),
        "threat": st.integers(2, 20),
        "modes": st.sampled_from(["sf", "b5 sf", "sf df tf"]),
    },
    "eldritch": {
        "kind": st.just("rifle"),
        "capacity": NUMBERS,
        "rate": NUMBERS,
        "elephant": st.booleans(),
    },
    "suppress": {"damage": DICE, "capacity": NUMBERS, "short": NUMBERS, "long": st.just(20)},
}


@pytest.mark.slow
@pytest.mark.parametrize("rule_set", RULE_SETS.values())
@quick
@given(data=st.data())
def test_any_list_comes_back_unchanged_and_holds_no_formula(rule_set, data):
    one = st.fixed_dictionaries(
        {"name": NAMES, "ammunition": NAMES, **SOME_FIGURES[rule_set.rules]}
    )
    models = []
    for figures in data.draw(st.lists(one, max_size=3)):
        try:
            models.append(make_model(rule_set, figures, [model.id for model in models]))
        except InputError:
            reject()
    if len({model.name for model in models}) < len(models):
        reject()
    text = write_list(rule_set, models)
    assert guns(decode(text.encode()), rule_set) == tuple(models)
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r"))]


@pytest.mark.parametrize("rule_set", RULE_SETS.values())
@pytest.mark.parametrize("unit", UNITS.values())
def test_an_export_in_any_unit_comes_back_unchanged(rule_set, unit):
    built_in = rule_set.gun_types.values()
    assert guns(write_list(rule_set, built_in, unit), rule_set) == guns(
        write_list(rule_set, built_in), rule_set
    )
