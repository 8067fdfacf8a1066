"""Values as rulebooks, stat blocks and chat programs write them."""

import pytest

from firearms_core import InputError, odds
from firearms_core.reading import link
from firearms_core.reading.fields import read_scenario
from firearms_core.rules import RULE_SETS
from firearms_core.weapon_lists import make_model, read_list

D20 = RULE_SETS["d20"]
CRITICAL = ("damage", "threat", "multiplier")


@pytest.mark.parametrize(
    ("field", "typed", "clean"),
    [
        ("damage", "/r 2d6+1", "2d6+1"),
        ("damage", "[[2d6[fire]]]", "2d6"),
        ("damage", "[[/r 1d8]] + [[1d6]]", "1d8+1d6"),
        ("damage", "{1d8+5}[piercing]", "1d8+5"),
        ("damage", "[[/r {1d8+5}[piercing]]]{1d8+5 piercing damage}", "1d8+5"),
        ("damage", "@Damage[(1d8+5)[piercing]]", "1d8+5"),
        ("damage", "(1d8 + 5) piercing + {1d6}[fire]", "1d8+1d6+5"),
        ("damage", "{@damage 1d8 + 5}", "1d8+5"),
        ("damage", "10 (2d6 + 3) piercing damage plus 3 (1d6) fire damage.", "3d6+3"),
        ("damage", "W8 + 2 Schaden", "1d8+2"),
        ("damage", "1d8 B/P", "1d8"),
        ("damage", "1d3 non-lethal", "1d3"),
        ("ac", "15, touch 13, flat-footed 14 (+1 Dex, +2 class, +2 leather jacket)", "15"),
        ("ac", "Armor Class: 14 (–1 size, +5 natural), touch 9, flat-footed 14", "14"),
        ("ac", "16 (chain mail)", "16"),
        ("hp", "7d8+7 (38 hp)", "38"),
        ("hp", "Hit Points 11 (2d8 + 2)", "11"),
        ("dr", "DR 10/cold iron and good", "10"),
        ("dr", "1/—", "1"),
        ("capacity", "50 linked", "50"),
        ("capacity", "6-magazine internal, lever action", "6"),
        ("capacity", "5,0", "5"),
    ],
)
def test_a_pasted_value_gives_the_clean_one(field, typed, clean):
    assert read_scenario({field: typed}).text(field) == clean


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("damage", "2d6+1d6 vs undead", '"vs undead" makes it conditional'),
        ("damage", "2d6+1d6[on a critical]", '"on a critical" makes it conditional'),
        ("damage", "2d6+1d6 (sneak)", '"sneak" is no type of damage'),
        ("damage", "2d6 plus poison", "not a sum of dice"),
        ("damage", "slug 1d10, buck 1d8", "several rolls"),
        ("damage", "1d6/1d6", "several rolls"),
        ("damage", "2 (2d6)", "not the average"),
        ("damage", "2d6/2", "not a sum of dice"),
        ("ac", "18 (+2 vs ranged)", '"vs ranged" makes it conditional'),
        ("ac", "18 (20 with shield)", "will not do"),
        ("hp", "4d8+4", "is a roll"),
        ("capacity", "20-clip or 100-drum", "will not do"),
    ],
)
def test_what_is_conditional_or_ambiguous_is_refused_with_its_cause(field, typed, cause):
    with pytest.raises(InputError) as caught:
        read_scenario({field: typed})
    assert caught.value.field == field
    assert cause in caught.value.reason


@pytest.mark.parametrize(
    ("typed", "figures"),
    [
        ("1d8+6/19-20/x3", ["1d8+6", "19", "3"]),
        ("2d10/19–20/×3", ["2d10", "19", "3"]),
        ("1d8/x3 plus 1d6 fire", ["1d8+1d6", "20", "3"]),
        ("2d6 (18-20, x4)", ["2d6", "18", "4"]),
        ("2d6, crit 19-20", ["2d6", "19", "2"]),
        ("2d6/19/20", ["2d6", "19", "2"]),
    ],
)
def test_damage_with_a_critical_fills_three_figures_wherever_it_is_typed(typed, figures):
    for fields in {"damage": typed}, dict(link.decode(link.encode([("damage", typed)]))):
        assert list(map(read_scenario(fields).text, CRITICAL)) == figures
    others = {"name": "Colt", "increment": 30, "capacity": 6, "recoil": 1, "penetration": 1}
    own = make_model(D20, {**others, "modes": "sf", "damage": typed, "threat": ""}, ())
    (listed,) = read_list(D20, f"name;range;mag;rof;damage\nColt;30;6;sf;{typed}").models
    for model in own, listed:
        assert [model.figures[name] for name in CRITICAL] == figures


@pytest.mark.parametrize(
    "typed", ["{2d6,1d8}", "{2d6}kh", "2d6-(1d4+1)", "2d6-{1+1}", "2*(1d8+5)", "(2d6)2", "{1+2}d6"]
)
def test_brackets_that_change_a_roll_are_refused(typed):
    with pytest.raises(InputError):
        odds(damage=typed)
