"""Each format of stat block, and what must not be read into one. The creatures are made up."""

from pathlib import Path

import pytest

from firearms_core import InputError
from firearms_core.creature_lists import creature_remarks, read_creatures
from firearms_core.rules import RULE_SETS
from firearms_core.tables import Mends

BLOCKS = Path(__file__).parents[2] / "cases" / "stat-blocks"
HEAD = "Brute: CR 2; hp 20; Defense 14; "


def listed(text, rules="d20"):
    if text.endswith((".txt", ".csv")):
        text = (BLOCKS / text).read_text(encoding="utf-8")
    listing = read_creatures(RULE_SETS[rules], text)
    assert listing.faults == ()
    return listing


def read(text, rules="d20"):
    return listed(text, rules).creatures


def vitals(text, rules="d20"):
    return [(creature.name, creature.hp, creature.ac) for creature in read(text, rules)]


def arms(creature):
    guns = [f"gun {gun.gun_type.name} {list(gun.bonuses)}" for gun in creature.guns]
    return guns + [
        " & ".join(f"{one.name} {list(one.bonuses)} {one.damage}" for one in together)
        for together in creature.full_attacks
    ]


def test_both_layouts_of_4e():
    enforcer, ratter = read("fourth-edition.txt", "suppress")
    assert [(c.name, c.hp, c.ac, c.initiative, c.squares) for c in (enforcer, ratter)] == [
        ("Cartel Enforcer", 38, 15, 4, 6),
        ("Clockwork Ratter", 1, 16, 5, 7),
    ]
    assert arms(enforcer) == ["gun Magazine pistol [10]", "Cosh [8] 1d4+4"]
    assert enforcer.as_dict()["guns"][0]["damage_bonus"] == 5
    assert arms(ratter) == ["Steel Jaws [7] 5"]
    assert (enforcer.fort, enforcer.ref, enforcer.will) == (None, None, None)


def test_only_the_at_will_attacks_on_ac_of_a_4e_block_are_taken():
    (brute,) = read(
        "Boiler Brute\nLevel 5 Elite Brute\nHP 150; Bloodied 75 Initiative +2\n"
        "AC 17, Fortitude 19, Reflex 15, Will 15\nSpeed 5\nStandard Actions\n"
        "m Piston (weapon) * At-Will\nAttack: Melee 2 (one creature); +10 vs. AC\n"
        "Hit: 2d8 + 4 damage, and the target falls over.\n"
        "M Crush ✦ Recharge 5 6\nAttack: Melee 1; +10 vs. AC\nHit: 4d8 + 4 damage.\n"
        "R Steam ✦ At-Will\nAttack: Ranged 5; +8 vs. Reflex\nHit: 1d8 fire damage.\n"
        "Triggered Actions\nM Kick ✦ At-Will\nAttack: Melee 1; +10 vs. AC\nHit: 1d6 damage.\n",
        "suppress",
    )
    assert (brute.name, arms(brute)) == ("Boiler Brute", ["Piston [10] 2d8+4"])
    assert brute.attacks[0].reach == 10
    assert {'"Crush"', '"Steam"', '"Kick"'} <= set(brute.not_used)


def test_old_school_blocks():
    lurker, runner, thing = read("old-school.txt", "eldritch")
    assert vitals("old-school.txt", "eldritch") == [
        ("Marsh Lurker", 9, 13),
        ("Rum Runner", 5, 12),
        ("Cellar Thing", 18, 14),
    ]
    assert (arms(lurker), lurker.speed, lurker.estimated) == (["bite [1] 1d6"], 30, ())
    assert arms(runner) == ["gun Derringer [2]", "cudgel [1] 1d4"]
    assert (arms(thing), thing.estimated) == (["Tendril [4] 1d8"], ("hp", "attack"))
    assert listed("old-school.txt", "eldritch").rows[2].estimated == {"hp"}


@pytest.mark.parametrize(
    ("text", "figures", "attacks", "estimated"),
    [
        ("Imps (4): AC 6; HD 1; hp 4; #AT 1; D 1-6", (4, 13), "Attack [1] 1d6", ("ac", "attack")),
        ("Imp (AC 14, HD 2+1, #AT 2, D 2-8, AB +3)", (10, 14), "Attack [3, 3] 2d4", ("hp",)),
        (
            "Imp: AC 5 [14], HD 3* (12hp), Att [2 × claw (1d3), 1 × bite (1d6)], THAC0 17",
            (12, 14),
            "claw [2, 2] 1d3 & bite [2] 1d6",
            ("attack",),
        ),
        (
            "IMP\nARMOR CLASS: 5\nHIT DICE: 2\nNO. OF ATTACKS: 1\nDAMAGE/ATTACK: 2-8 or by weapon",
            (9, 14),
            "Attack [2] 2d4",
            ("hp", "ac", "attack"),
        ),
        ("Imp\nAC 8, HP 7, ATK 1 slam +2 (1d6), LV 2", (7, 8), "slam [2] 1d6", ()),
    ],
)
def test_what_is_worked_out_for_an_old_school_block_is_marked(text, figures, attacks, estimated):
    (imp,) = read(text, "eldritch")
    assert ((imp.hp, imp.ac), arms(imp), imp.estimated) == (figures, [attacks], estimated)
    assert len(imp.guesses) == len(estimated)


def test_the_traps():
    sergeant, horror, dog, hunter = read("traps.txt")
    assert (sergeant.name, sergeant.dr, sergeant.speed) == ("Harbour Sergeant", None, 30)
    assert arms(sergeant) == ["gun Glock 17 [4]", "fist [5] 1d3+2", "baton [5] 1d6+2"]
    assert (horror.name, horror.hp, horror.ac) == ("Large Reef Horror", 44, 16)
    assert arms(horror) == ["feelers [8, 8, 8, 8, 8, 8] 1d4+3 & beak [3] 1d8+1"]
    assert (dog.name, arms(hunter)) == ("Attack Dog", ["trident [2] 1d6+1"])
    assert listed("traps.txt").offers == {}


def test_each_table_of_a_page_has_its_own_columns():
    table = (BLOCKS / "side-by-side.txt").read_text(encoding="utf-8")
    single = "Mud Lump\n\tLarge Ooze\nHit Dice:\t3d10 (16 hp)\nArmor Class:\t4\n\nIt is slow.\n\n"
    sentinels = [("Stone Sentinel", 11, 15), ("Iron Sentinel", 22, 18)]
    assert vitals(single + table + table.replace("\n\t", "\n") + single) == [
        ("Mud Lump", 16, 4),
        *sentinels * 2,
        ("Mud Lump", 16, 4),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "Hit Dice: 1d8 (4 hp) 6d8 (27 hp)\nArmor Class: 14 15",
        "HD: 1d8; hp 4 6d8; hp 27\nInit: +3 +2\nDefense: 14, touch 14 15, touch 12",
    ],
)
def test_columns_that_cannot_be_told_apart_give_no_figures(lines):
    (both,) = read(f"Pup Hound\n{lines}")
    assert (both.hp, both.ac) == (None, None) and "several creatures" in both.guesses[0]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Bog hound\nMedium beast, unaligned\nArmor Class 13 (natural armor)\n"
            "Hit Points 11 (2d8 + 2)\nSpeed 40 ft.\nActions\nNip. Melee Weapon Attack: +4 to hit, "
            "reach 5 ft., one target. Hit: 7 (2d4 + 2) piercing damage.",
            ("Bog hound", 11, 13),
        ),
        (
            "Gear Thief CR 1\nXP 400\nGnome rogue 2\nCN Small humanoid (gnome)\nInit +3\nDEFENSE\n"
            "AC 16, touch 14, flat-footed 13\nhp 12 (2d8+3)\nTACTICS\n"
            "Base Statistics Without her potion: AC 14; hp 9",
            ("Gear Thief", 12, 16),
        ),
        ("Tin Man Creature 1\nN Medium Construct\nAC 16; Fort +5\nHP 20", ("Tin Man", 20, 16)),
        ("Drowned One\nSTR 70 CON 50\nHP: 13\nArmor: 1 point", ("Drowned One", 13, None)),
        (
            "Large Monstrous Tick\nLarge Vermin\nHit Dice: 1/2 d8 (2 hp)\nArmor Class: 12",
            ("Large Monstrous Tick", 2, 12),
        ),
    ],
)
def test_the_name_hit_points_and_ac_of_other_games(text, expected, gap):
    assert vitals(gap.join([text] * 2)) == [expected] * 2


def test_a_game_with_neither_hit_points_nor_ac_is_declined():
    with pytest.raises(InputError, match="no creature was found"):
        read("Bandit\nAgility d6, Smarts d4\nPace: 6; Parry: 5; Toughness: 5")


@pytest.mark.parametrize(
    "more",
    [
        "Rage: hp 78",
        "\nRage: hp 78; Defense 12; Atk +9 melee (1d8, axe).",
        "Battle Trance: hp 78; Defense 12.",
        "Rage (Ex): While it lasts, its figures change to these, namely\nhp 78; Defense 12.",
        "Raging:\nhp 78; Defense 12.",
    ],
)
def test_a_creature_in_another_state_is_no_other_creature(more):
    assert vitals(f"{HEAD}Init +1.\n{more}") == [("Brute", 20, 14)]


@pytest.mark.parametrize(
    ("text", "dr"),
    [
        ("SQ damage reduction 5/—, scent, damage reduction 15/silver", 15),
        ("DR 10/magic; DR 2/—", 10),
        ("SQ DR 2/— and 10/silver", 10),
        ("SA scent, damage reduction 5/+1", 5),
        ("Init +1.\n\nTalents: Damage reduction 1/—, robust.", 1),
        ("Init +1.\n\nIt is slow.\n\nTalents (Tough Hero): Robust, damage reduction 2/–.", 2),
        ("Init +1.\n\nOGRE\n\nDamage Reduction 10/+1: An ogre shrugs off small blows.", None),
        ("SQ DR 10/silver (in wolf form)", None),
        ("SQ a draught that gives DR 10", None),
        ("Init +1.\nPossessions: potion; DR 10/adamantine", None),
        ("Init +1.\nIts hide has damage reduction 5 at night.", None),
    ],
)
def test_dr_is_the_best_that_is_listed_as_its_own(text, dr):
    assert read(HEAD + text)[0].dr == dr


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Atk +3 ranged (HK G3, 2d10)", ["gun HK G3 [3]"]),
        ("Atk +3 ranged ({2d10}[piercing], HK G3)", ["gun HK G3 [3]"]),
        ("Full Atk +1 melee (1d4, 8 tentacles)", [f"tentacles {[1] * 8} 1d4"]),
        (
            "Atk +5 melee (1d4, claw); Full Atk +5 melee (1d4, 2 claws), +0 melee (1d6, bite)",
            ["claws [5, 5] 1d4 & bite [0] 1d6"],
        ),
        (
            "Full Atk touch +2 melee (1d4 Wisdom drain); or horn +2 melee (1d8 plus 1d4 Con)",
            ["horn [2] 1d8"],
        ),
        ("Atk +1 longbow (+2 Str) +7 ranged (1d8+3/x3)", ["+1 longbow (+2 Str) [7] 1d8+3"]),
        (
            "Full Atk Uzi +2 ranged (2d6) and bite +1 melee (1d4)",
            ["gun Uzi [2]", "bite [1] 1d4"],
        ),
        (
            "Full Atk +9 melee (1d6+6, 2 claws), +7 melee (1d6+3 bite)",
            ["claws [9, 9] 1d6+6 & bite [7] 1d6+3"],
        ),
        ("Atk +2 melee (1d6 strength)", []),
        ("Atk +2 melee touch (1 electricity, spark)", ["spark [2] 1"]),
        ("Atk Slam +2 melee, (1d6) or club +1 melee (1d4)", ["Slam [2] 1d6", "club [1] 1d4"]),
        ("Atk +2 melee (1d4, claw or bite)", ["claw [2] 1d4", "bite [2] 1d4"]),
        ("Full Atk horn +2 melee (1d6) and bite+1 melee (1d4)", ["horn [2] 1d6 & bite [1] 1d4"]),
        ("Atk +2 ranged (2d6, Uzi).\0", ["gun Uzi [2]"]),
        ("Atk +2 ranged (2d6, mastercraft [+1] Glock 17). He hates cats.", ["gun Glock 17 [2]"]),
        ("Atk +2 ranged (1d6, nail gun)", ["nail gun [2] 1d6"]),
        ("Atk +2 ranged (2d6, Tommy gun)", ["gun Tommy gun [2]"]),
        ("Atk +2 ranged (2d4, Light pistol)", ["gun Light pistol [2]"]),
        ("Atk +2 melee (1d4, pistol whip)", ["pistol whip [2] 1d4"]),
    ],
)
def test_lines_of_attacks(line, expected):
    assert arms(read(HEAD + line)[0]) == expected


def test_a_figure_that_cannot_be_read_blocks_nothing_and_can_be_mended():
    nameless = "Hit Dice: 1d8 (4 hp)\nArmor Class: 11\n\n"
    listing = listed(nameless + "Ghost: CR 1; hp 15 or 20; Spd as its host; Defense 12")
    unnamed, ghost = listing.creatures
    assert (unnamed.name, unnamed.hp, unnamed.not_found[0]) == ("Unnamed", 4, "name")
    assert (ghost.hp, ghost.speed, ghost.ac) == (None, None, 12)
    assert "Hit points, Initiative, Speed" in creature_remarks(ghost)[0]
    assert listing.mended(Mends({1: {"hp": "15"}})).creatures[1].hp == 15
    assert listing.mended(Mends({1: {"hp": "lots"}})).faults[0].field == "hp"


def test_the_figures_for_wounds_surprise_and_reach_are_kept():
    (found,) = listed(
        HEAD.replace("14", "14, touch 9, flat-footed 13")
        + "Mas 16; Full Atk tail +3 melee (1d6) and bite +1 melee (1d4); "
        "Reach 10 ft. (15 ft. with tail); SV Fort +5, Ref –1, Will +0 (+4 against fear)"
    ).as_dicts()
    assert [found[key] for key in ("mas", "flat_footed", "fort", "ref", "will")] == [
        16,
        13,
        5,
        -1,
        0,
    ]
    assert [one["reach"] for one in (found, *found["attacks"])] == [10, 15, 10]


@pytest.mark.parametrize(
    "line",
    [
        "Uzi +2 ranged (2d6) and bite +1 melee (1d4)",
        "bite +1 melee (1d4) and Uzi +2 ranged (2d6)",
        "Uzi +2 ranged (2d6) or Glock 17 +2 ranged (2d6) and bite +1 melee (1d4)",
        "bite +1 melee (1d4) and dart +2 ranged (1d4)",
    ],
)
def test_a_full_attack_that_is_parted_says_so(line):
    (parted,) = read(f"{HEAD}Full Atk {line}")
    (chosen,) = read(f"{HEAD}Full Atk {line.replace(' and ', ' or ')}")
    assert arms(parted) == arms(chosen)
    assert "by itself" in "".join(parted.guesses) and "by itself" not in "".join(chosen.guesses)
    assert [one.ranged for one in parted.attacks] == [one.name == "dart" for one in parted.attacks]


def test_a_block_from_a_wiki_is_read_as_it_is_shown():
    text = "Mud Imp[edit]\nCR 1; [hp](/rules/hit.points) 8;\n[Defense](https://example.org/d) 16"
    assert vitals(text) == [("Mud Imp", 8, 16)]


@pytest.mark.parametrize(("pace", "feet"), [("90' (30')", 30), ("60' (10')", None)])
def test_an_old_school_block_with_a_line_for_each_figure(pace, feet):
    (bruin,) = read(
        "Bruin\nArmor Class: 14\nHit Dice: 4\nNo. of Attacks: 2 claws/1 bite\n"
        f"Damage: 1d4 claw, 1d6 bite\nMovement: {pace}",
        "eldritch",
    )
    assert (arms(bruin), bruin.speed) == (["claws [4, 4] 1d4 & bite [4] 1d6"], feet)


def test_a_5e_block_gives_each_attack_and_names_its_traits():
    (guard,) = read(
        "Night Guard\nArmor Class 13\nHit Points 11 (2d8 + 2)\nSTR\n12 (+1)\nDEX\n14 (+2)\n"
        "Eye for Trouble. The guard is never surprised while on\nDuty at the gate. It knows all.\n"
        "Actions\nMultiattack. It attacks twice.\nSling. Ranged Weapon Attack: +4 to hit; "
        "range 30/120 ft., one target. Hit: 4 (1d4 + 2) bludgeoning damage."
    )
    assert (arms(guard), guard.attacks[0].reach) == (["Sling [4] 1d4+2"], 120)
    assert guard.not_used == ("STR", '"Eye for Trouble"', '"Multiattack"', "the rest of its text")


def test_what_a_4e_creature_resists_is_named():
    (newt,) = read("Ash Newt Level 1 Brute\nHP 30\nAC 13\nResist 5 fire\nSpeed 6", "suppress")
    assert newt.dr is None and '"Resist 5 fire"' in newt.not_used


def test_numbered_rows():
    jack, mary, tom = read("numbered-rows.csv")
    assert [(c.name, c.side, c.copies) for c in (jack, mary, tom)] == [
        (name, "party", 1) for name in ("Jack", "Mary", "Tom")
    ]
    assert (arms(jack), arms(tom), tom.weapon) == (
        ["Crowbar [3] 1d6"],
        ["gun Light pistol [1]"],
        None,
    )


@pytest.mark.parametrize(
    ("text", "copies"),
    [
        ("No.,Name,HP\n1.,A,1\n2.,B,1\n4.,C,1", [1, 1, 1]),
        ("#,Name,HP\n2,A,1\n3,B,1\n1,C,1", [1, 1, 1]),
        ("#,Name,HP\nParty\n1,A,1\n2,B,1\nFoes\n1,C,1", [1, 1, 1]),
        ("#,Name,HP\n6,A,1\n1,B,1", [6, 1]),
        ("Name,HP,Number\nA,1,1\nB,1,2\nC,1,3", [1, 2, 3]),
    ],
)
def test_row_numbers_are_not_copies(text, copies):
    assert [creature.copies for creature in read(text)] == copies


def test_a_lone_name_is_a_creature_and_a_heading_is_not():
    found = read("Name,HP\nThe party,\nMary,\nTom,9\nRoom 2,\nRat,1")
    assert [(c.name, c.side) for c in found] == [("Mary", "party"), ("Tom", "party"), ("Rat", None)]


@pytest.mark.parametrize(
    ("row", "is_creature"),
    [
        ("Martin Jr.", True),
        ("Wave Dancer", True),
        ("2-Ton Tony", True),
        ("They all meet at the inn.", False),
        ("(away this week)", False),
        ("4", False),
    ],
)
def test_a_lone_name_or_a_note_leaves_the_rest_of_the_party_on_its_side(row, is_creature):
    found = read(f"Name,HP\nParty\n{row}\nTom,9\n-- Foes --\nThey wait in the cellar.\nRat,1")
    assert [(c.name, c.side) for c in found] == [
        *[(row, "party")] * is_creature,
        ("Tom", "party"),
        ("Rat", "foes"),
    ]


def test_a_weapon_that_may_be_a_gun_is_asked_about():
    listing = listed("Name,Weapon,Attack,Damage\nAl,Zapper,+2,2d6\nBo,Katana,+1,1d8")
    assert [(key, offer.is_wanted) for key, offer in listing.offers.items()] == [("zapper", False)]
    assert (arms(listing.creatures[0]), listing.new_guns) == (["Zapper [2] 2d6"], ())
    assert '"Zapper"' in listing.remarks[-1]
    told = listing.mended(Mends(), {"zapper": True})
    assert (arms(told.creatures[0]), len(told.new_guns)) == (["gun Zapper [2]"], 1)


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        ("suppress", "Magazine rifle"),
        ("suppress", "Flintlock rifle"),
        ("eldritch", "Automatic pistol"),
    ],
)
def test_a_common_word_picks_out_no_gun(rules, name):
    assert read(f"Name,Gun\nAl,{name}", rules)[0].weapon is None


def test_the_lesser_columns_of_a_table():
    text = "Name,Speed,Place (m),Mas,FF,Fortitude\nAl,fast,-3,12,11,14"
    (al,) = read(text)
    assert (al.speed, al.place, al.mas, al.flat_footed, al.fort) == (None, -10, 12, 11, 14)
    assert al.not_used == ('"fast" under Speed',)
    assert read(text, "suppress")[0].fort is None
