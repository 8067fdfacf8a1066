"""The d20 Modern SRD has these shapes of attack and gear. The creatures are made up."""

import textwrap

import pytest

from firearms_core.creature_lists import read_creatures
from firearms_core.rules import RULE_SETS


def read(figures, after=""):
    block = f"Lookout: CR 2; HD 2d8; hp 9; Defense 14; {figures}; SV Fort +1.\n\n{after}"
    (creature,) = read_creatures(RULE_SETS["d20"], block).creatures
    return creature


def guns(creature):
    return [(gun.gun_type.name, gun.bonuses) for gun in creature.guns]


def names(creature):
    return [attack.name for attack in creature.attacks]


def test_a_block_in_small_print_is_read_and_a_footnote_mark_stays_out_of_its_figures():
    page = (
        "**<sup>Newt Fast Hero 2: </sup>**<sup>CR 2; hp 12; Defense 15; Atk +3 melee\n"
        "(1d4+1, </sup>*<sup>+1 fork</sup>*<sup>); Mas\n13.</sup>\n\n"
        "Toad: CR 1; hp 7<sup>2</sup>; Defense 11."
    )
    newt, toad = read_creatures(RULE_SETS["d20"], page).creatures
    assert (newt.name, newt.hp, newt.ac, newt.mas) == ("Newt Fast Hero 2", 12, 15, 13)
    assert [(one.name, str(one.damage)) for one in newt.attacks] == [("+1 fork", "1d4+1")]
    assert (toad.hp, toad.ac) == (None, 11)


@pytest.mark.parametrize(
    ("gear", "gun"),
    [
        ("Cap, loaded Wasp (.32 revolver), torch.", "Wasp revolver"),
        ("Wasp (9mm machine pistol).", "Wasp pistol"),
        ("Wasp (nail gun).", None),
        ("Wasp (looks like a pistol, fires corks).", None),
        ("Wasp, Hornet (.32 revolver).", None),
    ],
)
def test_possessions_say_that_an_unknown_weapon_is_a_gun(gear, gun):
    lookout = read("Atk +3 ranged (2d4, Wasp)", f"Possessions: {gear}")
    assert (guns(lookout), names(lookout)) == (([(gun, (3,))], []) if gun else ([], ["Wasp"]))


def test_possessions_leave_a_known_gun_as_it_is():
    lookout = read("Atk +3 ranged (2d6, Glock 17)", "Possessions: Glock 17 (9mm autoloader).")
    assert (guns(lookout), lookout.guesses) == ([("Glock 17", (3,))], ())


@pytest.mark.parametrize("mode", ["Uzi burst", "Uzi autofire", "Uzi (double tap)"])
def test_a_guns_way_of_firing_is_no_second_weapon(mode):
    lookout = read(f"Atk +5 ranged (2d6, Uzi) or +1 ranged (4d6, {mode})")
    assert (guns(lookout), names(lookout)) == ([("Uzi", (5,))], [])
    assert any(mode in said for said in lookout.not_used)


def test_a_burst_of_something_else_is_an_attack():
    assert names(read("Atk +5 ranged (2d6, Uzi) or +1 ranged (1d6, spore burst)")) == [
        "spore burst"
    ]


def test_a_gun_is_carried_once_though_two_lines_differ_on_its_magic():
    lookout = read("Atk +7 ranged (2d6+1, +2 Uzi); Full Atk +7/+2 ranged (2d6+1, +1 Uzi)")
    assert guns(lookout) == [("Uzi", (7, 2))]


def test_two_attacks_with_no_word_between_are_a_choice():
    lookout = read("Full Atk +4 melee (1d6+2, slam) +5 melee (1d8, sabre)")
    assert [(one.name, one.bonuses, one.follows) for one in lookout.attacks] == [
        ("slam", (4,), False),
        ("sabre", (5,), False),
    ]


def test_each_weapon_has_the_reach_that_it_stands_beside():
    lookout = read(
        "Full Atk +4 melee (1d6, 2 feelers), +2 melee (1d4, bite); "
        "Reach 5 ft. (bite), 15 ft. (feelers)"
    )
    assert [one.reach for one in lookout.attacks] == [15, 5]


def test_nonlethal_damage_is_not_made_lethal_in_silence():
    lookout = read("Atk +2 melee (1d3+1 nonlethal, sap) or +2 melee (1d4, knife)")
    assert lookout.guesses == ('"sap" is nonlethal, but takes hit points here.',)


@pytest.mark.parametrize("after_name", [" ", "\n"])
def test_a_block_reads_alike_in_a_column_of_any_width(after_name):
    name = "Harbour Watch Dedicated Hero 2/Charismatic Hero 3:"
    figures = (
        "CR 5; HD 5d6; hp 21; Defense 16; Atk +4 melee (1d4, knife); Full Atk +4/+1 melee (1d4, "
        "knife) or +6/+2 ranged (2d6, Old Ship Bolt Thrower) or +5/+0 ranged (2d6, MAC Ingram M10) "
        "or +3 ranged (1d4, sling); SQ Keen nose, sea legs, good gut, steady hands, low-light "
        "vision, damage reduction 2/-; AL Harbour; SV Fort +3, Ref +2, Will +4."
    )
    whole = read_creatures(RULE_SETS["d20"], f"{name} {figures}").as_dicts()
    assert (whole[0]["name"], whole[0]["dr"], whole[0]["will"]) == (name[:-1], 2, 4)
    for width in range(36, 90):
        parts = f"{name}{after_name}{figures}".splitlines()
        column = "\n".join(textwrap.fill(part, width, break_on_hyphens=False) for part in parts)
        assert read_creatures(RULE_SETS["d20"], column).as_dicts() == whole, column
