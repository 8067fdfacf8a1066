"""Creatures from spreadsheets and stat blocks."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firearms_core import InputError
from firearms_core.creature_lists import creature_remarks, read_creatures
from firearms_core.rules import RULE_SETS
from firearms_core.tables import Mends
from firearms_core.weapon_lists import make_model

BLOCKS = Path(__file__).parents[2] / "cases" / "stat-blocks"
RUN_IN, LABELLED, ROWS = (
    (BLOCKS / name).read_text(encoding="utf-8")
    for name in ("run-in.txt", "labelled.txt", "creatures.csv")
)
D20 = RULE_SETS["d20"]
MAIN = ("name", "hp", "ac", "dr", "initiative", "attack", "weapon")
GUARD = ("Warehouse Guard", 15, 15, 1, 1, [2], "beretta-92f")
MARKSMAN = ("Rooftop Marksman", 38, 18, None, 7, [9, 4], "remington-700")


def main_figures(text, rule_set=D20):
    listing = read_creatures(rule_set, text)
    assert listing.faults == ()
    return [tuple(map(found.get, MAIN)) for found in json.loads(json.dumps(listing.as_dicts()))]


def one(text):
    (creature,) = read_creatures(D20, text).creatures
    return creature


def plain_attacks(creature):
    return [(attack.name, attack.bonuses, str(attack.damage)) for attack in creature.attacks]


def test_a_run_in_block():
    assert main_figures(RUN_IN) == [GUARD]
    assert plain_attacks(one(RUN_IN)) == [("baton", (3,), "1d6+2")]
    assert creature_remarks(one(RUN_IN)) == [
        "Not found: Side.",
        'Not used: CR, "Medium-size human", HD, BAB and Grap.',
    ]


def test_a_labelled_block():
    assert main_figures(LABELLED) == [MARKSMAN]
    assert plain_attacks(one(LABELLED)) == [("knife", (6, 1), "1d4")]
    assert (one(LABELLED).attacks[0].threat, one(LABELLED).speed) == (19, 30)
    assert "dr" not in one(LABELLED).as_dict()


def test_only_copies_are_numbered():
    cultists = [(f"Cultist {number}", 11, 13, None, 1, [3], "uzi") for number in range(1, 7)]
    assert main_figures(ROWS) == [*cultists, ("Priest", 48, 17, None, 2, [8, 3], "desert-eagle")]
    assert [creature.copies for creature in read_creatures(D20, ROWS).creatures] == [6, 1]


@pytest.mark.parametrize("gap", ["", "\n", "\nSkills: Hide +4\n\nHe waits by the door.\n\n"])
def test_several_blocks_of_either_kind(gap):
    text = gap.join([RUN_IN, LABELLED, LABELLED, RUN_IN, RUN_IN])
    assert main_figures(text) == [GUARD, MARKSMAN, MARKSMAN, GUARD, GUARD]


def test_a_run_in_block_may_be_wrapped_anywhere_after_its_name():
    words = RUN_IN.split()
    for cut in range(5, len(words)):
        assert main_figures(f"{' '.join(words[:cut])}\n{' '.join(words[cut:])}") == [GUARD], cut


@pytest.mark.parametrize(
    "text",
    [
        LABELLED.replace(": ", ":\t"),
        LABELLED.replace("\n", "\r\n\r\n"),
        LABELLED.replace(": ", ":\n"),
        "## " + LABELLED.replace("\n", "\n**").replace(": ", ":** "),
        "Our foes\n\nName: " + LABELLED,
        LABELLED.replace("Marksman\n", "Marksman CR 5\nHuman hero 7\nMedium humanoid\n"),
    ],
)
def test_a_labelled_block_as_it_is_copied(text):
    assert main_figures(text) == [MARKSMAN]


def test_prose_right_below_a_block_is_not_taken_for_more_of_it():
    marksman = one(LABELLED + "He never misses twice.")
    assert plain_attacks(marksman) == [("knife", (6, 1), "1d4")]
    assert marksman.not_used == ('"He never misses twice."',)


def test_a_heading_gives_the_side():
    listing = read_creatures(D20, "Name,HP\nParty\nJack,30\nEnemies\nRat,1")
    assert [creature.side for creature in listing.creatures] == ["party", "foes"]


def test_blocks_side_by_side():
    text = "\tPup\tHound\nHit Dice:\t1d8 (4 hp)\t6d8 (27 hp)\nArmor Class:\t14 (+4 Dex)\t15\n"
    assert [found[:3] for found in main_figures(text)] == [("Pup", 4, 14), ("Hound", 27, 15)]


def test_natural_attacks_and_what_is_not_used_of_them():
    beast = one(
        "Beast\nHit Dice: 6d8\nAC: 14\nAttack: Claw +7 melee (1d8)\n"
        "Full Attack: 2 claws +7 melee (1d8) and bite +2 melee (1d6 plus poison); "
        "or longbow +3 ranged (1d8/×3)\nSpecial Qualities: Damage reduction 5/silver"
    )
    assert plain_attacks(beast) == [
        ("claws", (7, 7), "1d8"),
        ("bite", (2,), "1d6"),
        ("longbow", (3,), "1d8"),
    ]
    assert (beast.hp, beast.dr, beast.guns) == (None, 5, ())
    assert "hp" in beast.not_found
    assert [len(together) for together in beast.full_attacks] == [2, 1]
    assert beast.not_used == ('"/silver" of its DR', "Hit Dice", '"plus poison" of "bite"')


def test_an_unknown_gun_is_offered_once_with_its_estimates_marked():
    listing = read_creatures(D20, RUN_IN.replace("2d6, Beretta 92F", "2d8/x3, Luger") * 2)
    (luger,) = listing.new_guns
    assert (luger.id, luger.figures["damage"], luger.figures["multiplier"]) == ("luger", "2d8", "3")
    assert luger.house == {"increment", "capacity", "recoil", "penetration", "modes"}
    assert [creature.guns[0].gun_type for creature in listing.creatures] == [luger, luger]
    assert "weapon" not in listing.as_dicts()[0]
    declined = listing.mended(Mends(), {"luger": False})
    assert (declined.new_guns, declined.creatures[0].guns) == ((), ())
    assert plain_attacks(declined.creatures[0])[0] == ("Luger", (2,), "2d8")


def test_a_gun_of_the_armoury_is_known():
    own = make_model(D20, {**D20.gun_types["uzi"].figures, "name": "Old Faithful"}, ())
    listing = read_creatures(D20, "Name,Gun\nJack,old faithful", {own.id: own})
    assert (listing.creatures[0].weapon, listing.new_guns) == ("old-faithful", ())


def test_a_loose_name_and_a_different_damage_are_reported():
    guard = one(RUN_IN.replace("2d6, Beretta 92F", "2d8, mastercraft MP5"))
    assert guard.guesses == ('"mastercraft MP5" is taken to be the HK MP5.',)
    assert "damage 2d8, as the HK MP5 has its own" in guard.not_used
    assert one("Name,Gun\nJack,Beretta").weapon is None


def test_rows_take_values_with_their_workings_and_plain_attacks():
    text = (
        "Creature;HP;Defense;DR;Speed (m);Weapon;Atk;Damage;Attacks;Loot\n"
        "Dog;13 (2d8+4);14 (+2 Dex, +2 natural);5/silver;12;bite;+3;1d6+1;claw +1 (1d3);bone\n"
    )
    dog = one(text)
    assert (dog.hp, dog.ac, dog.dr, dog.speed, dog.not_used) == (13, 14, 5, 40, ('"Loot"',))
    assert plain_attacks(dog) == [("bite", (3,), "1d6+1"), ("claw", (1,), "1d3")]


def test_rules_with_one_attack_take_the_first_bonus_and_say_so():
    (jack,) = read_creatures(RULE_SETS["eldritch"], "Name,Attack,Gun\nJack,+8/+3,bar").creatures
    assert (jack.attack, jack.weapon, len(jack.not_used)) == ((8,), "bar", 1)


@pytest.mark.parametrize(
    ("text", "start", "mend"),
    [
        (ROWS.replace("48", "4d8"), 'row 3, column "HP" (hp): "4d8" is a roll', {"hp": "18"}),
        (ROWS.replace("Priest", ""), 'row 3, column "Name"', {"name": "Priest"}),
        (ROWS.replace("+8/+3", "good"), 'row 3, column "Attack"', {"attack": "8"}),
    ],
)
def test_a_bad_cell_is_named_and_can_be_mended(text, start, mend):
    listing = read_creatures(D20, text)
    (fault,) = listing.faults
    assert str(fault).startswith(start) and listing.creatures == ()
    assert len(listing.mended(Mends({len(listing.rows) - 1: mend})).creatures) == len(listing.rows)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Who,HP,AC\nRat,1,12", "Row 1 has no column for the name"),
        ("Name,HP,AC", "No row of figures"),
        ("Dear diary, we met nobody.", "no creature was found"),
        pytest.param("Name,HP\n" + "Rat,1\n" * 501, "over 500", id="too many"),
    ],
)
def test_a_whole_list_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=f"creatures: .*{cause}"):
        read_creatures(D20, text)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(list(RULE_SETS.values())),
    st.sampled_from([path.read_text(encoding="utf-8") for path in sorted(BLOCKS.iterdir())]),
    st.lists(
        st.tuples(st.integers(0, 500), st.integers(0, 9), st.text("();,:/+-|\t\n 09d", max_size=4))
    ),
)
def test_any_damaged_text_gives_a_list_or_a_refusal(rule_set, text, changes):
    for start, length, new in changes:
        text = text[:start] + new + text[start + length :]
    try:
        listing = read_creatures(rule_set, text)
    except InputError as fault:
        assert fault.field == "creatures"
    else:
        assert bool(listing.faults) != bool(json.loads(json.dumps(listing.as_dicts())))


def test_nothing_beside_a_figure_is_dropped_in_silence():
    block = "Guard (3): CR 1; hp 1,200; Defense 15 (17 with cover), 13 flat-footed"
    (guard,) = read_creatures(D20, block).creatures
    assert (guard.copies, guard.hp, guard.ac) == (3, 1200, 15)
    assert '"17 with cover" of its Defense' in guard.not_used
    assert '"15, 12" under Hit points' in one(block.replace("1,200", "15, 12")).not_used
    (thug,) = read_creatures(D20, "Name,Ranged,Melee,Gun\nThug,+1,+4,Uzi").creatures
    assert thug.not_used == ('"+4", which has no weapon or dice',)


@pytest.mark.parametrize(("rules", "feet"), [("d20", 6), ("suppress", 30)])
def test_a_bare_speed_is_in_the_unit_of_the_rules(rules, feet):
    assert read_creatures(RULE_SETS[rules], "Name,Speed\nOrc,6").creatures[0].speed == feet


@pytest.mark.parametrize(
    ("typed", "number", "name", "copies"),
    [
        ("Cultist x6", "", "Cultist", 6),
        ("Cultist (×6)", "", "Cultist", 6),
        ("3x Ghoul", "", "Ghoul", 3),
        ("Agent X9", "", "Agent X9", 1),
        ("Cultist (2)", "", "Cultist (2)", 1),
        ("Model x2", "3", "Model x2", 3),
    ],
)
def test_a_row_may_give_its_copies_in_its_name(typed, number, name, copies):
    creature = one(f"Name,HP,Number\n{typed},9,{number}\n")
    assert (creature.name, creature.copies) == (name, copies)
