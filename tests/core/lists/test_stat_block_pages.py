"""Whole pages of stat blocks, in the reference documents' layouts. The creatures are made up."""

import pytest

from firearms_core.creature_lists import read_creatures
from firearms_core.errors import InputError
from firearms_core.rules import RULE_SETS


def read(text):
    return read_creatures(RULE_SETS["d20"], text).creatures


def summary(text):
    return [(c.name, c.hp, c.ac, c.dr, [one.name for one in c.attacks]) for c in read(text)]


def moths(first, second):
    return [
        ["", first, second],
        ["", "Small Vermin", "Large Vermin"],
        ["Hit Dice:", "1d8 (4 hp)", "4d8 (18 hp)"],
        ["Armor Class:", "12 (+2 Dex),\ntouch 12", "15 (+5 natural),\ntouch 10"],
        ["Full Attack:", "Nip +1 melee (1d3)", "Horn +5 melee (1d8)"],
        ["Special Qualities:", "Scent", "Damage reduction 5/magic"],
    ]


def moths_read(first, second):
    return [(first, 4, 12, None, ["Nip"]), (second, 18, 15, 5, ["Horn"])]


def copied(rows):
    return "\n".join("\t".join(row) for row in rows)


def source(rows, gap="", cell="<td>{}</td>"):
    cells = ([cell.format(text.replace("\n", "<br>")) for text in row] for row in rows)
    return gap.join(["<table>", *(gap.join(["<tr>", *row, "</tr>"]) for row in cells), "</table>"])


@pytest.mark.parametrize(
    "written",
    [
        copied,
        lambda rows: copied(rows).lstrip(),
        source,
        lambda rows: source(rows, "\n  "),
        lambda rows: source(rows, "\n", "<td><p><i>{}</i></p></td>"),
        lambda rows: source(rows, cell="<td>{}").replace("</tr>", ""),
    ],
)
def test_tables_that_follow_each_other_keep_their_own_headings_and_columns(written):
    page = f"{written(moths('Ash Moth', 'Ash Queen'))}\n{written(moths('Fen Moth', 'Fen Queen'))}"
    assert summary(page) == moths_read("Ash Moth", "Ash Queen") + moths_read(
        "Fen Moth", "Fen Queen"
    )


@pytest.mark.parametrize("stray", [["", "rare", "rare"], ["Notes: —", "—"]])
def test_a_stray_row_does_not_give_one_creature_the_attacks_of_all(stray):
    rows = moths("Ash Moth", "Ash Queen")
    rows.insert(4, stray)
    assert summary(copied(rows)) == moths_read("Ash Moth", "Ash Queen")


@pytest.mark.parametrize(("row", "speeds"), [("20 ft.", [20, 20]), ("20 ft.\t", [20, None])])
def test_a_cell_spans_the_columns_only_if_no_empty_one_follows(row, speeds):
    found = read(f"{copied(moths('Ash Moth', 'Ash Queen'))}\nSpeed:\t{row}")
    assert [creature.speed for creature in found] == speeds


@pytest.mark.parametrize(
    "page",
    [
        "<hr>\n<h2>Mud Imp</h2>\n<p><b>CR</b> 1; <b>hp</b>\n<s>30</s>8;\nDefense 16</p>",
        "<script>\nlet a = 'hp 3'\n</script>\n<div>Mud Imp<br>\nhp&nbsp;8<br>\nDefense 16</div>",
        "Imps are small.\n\n## Mud Imp\n\n" + source([["hp", "8"], ["Defense", "16"]]),
    ],
)
def test_the_source_of_a_page_is_read_as_it_is_shown(page):
    listing = read_creatures(RULE_SETS["d20"], page)
    assert [(c.name, c.hp, c.ac) for c in listing.creatures] == [("Mud Imp", 8, 16)]
    assert "Mud Imp" in page.splitlines()[listing.rows[0].place.row - 1]


def test_a_table_of_stats_and_values_is_named_by_its_heading():
    def table(name, rows, lead=""):
        lines = "\n".join(f"| {row} |" for row in rows.split(";"))
        return f"## {name}\n\n{lead}| Stat | Value |\n|---|---|\n{lines}\n\n"

    whole = (
        "CR | 2;Size | Medium-size;Type | magical beast;hp | {};Defense | 14;Flat-Footed | 11;"
        "Defense Breakdown | +3 Dex;Atk | +3 melee (1d4, horn);Cha | 8"
    )
    changed = "Init | +4;Defense | 17;Atk | +5 melee (1d6, bite)"
    page = (
        table("Goatling", whole.format(9))
        + table("Goatling by Night", changed, "As by day except:\n\n")
        + table("Old Goat", whole.format(20))
    )
    assert summary(page) == [
        ("Goatling", 9, 14, None, ["horn"]),
        ("Goatling by Night", None, 17, None, ["bite"]),
        ("Old Goat", 20, 14, None, ["horn"]),
    ]
    assert read(page)[0].flat_footed == 11


def test_a_small_table_of_names_does_not_hide_the_blocks_of_its_page():
    aside = source([["Creature", "Damage"], ["Small", "1d4"]])
    page = f"{source(moths('Ash Moth', 'Ash Queen'))}\n\n{aside}"
    assert summary(page) == moths_read("Ash Moth", "Ash Queen")
    assert [creature.name for creature in read(aside)] == ["Small"]


def test_a_template_is_no_creature():
    template = "Mossy Creature\n\nChallenge Rating: HD 2 or less, the same; HD 3 to 6, one more."
    assert summary(f"Imp: CR 1; hp 8; Defense 16.\n\n{template}") == [("Imp", 8, 16, None, [])]


def test_a_5e_block_as_a_printed_page_breaks_it():
    (hag,) = read(
        "Reed Hag\nSmall Fey, Neutral\nAC 13 Initiative +1 (11)\nHP 22 (4d8 + 4)\nTraits\n"
        "Her Jar.\nThe jar has AC 15, HP 20, and a lid.\nActions\nRake (Marsh Form Only): Melee\n"
        "Attack Roll: +7 , reach 5 feet. Hit: 7 (1d8\n+ 3) Slash-\ning damage."
    )
    assert [(one.name, one.bonuses, str(one.damage)) for one in hag.attacks] == [
        ("Rake", (7,), "1d8+3")
    ]


def toad(*rows, armour="14 (+4 natural), flat-footed 14"):
    (creature,) = read(
        copied([["Bog Toad"], ["Hit Dice:", "2d8 (9 hp)"], ["Armor Class:", armour], *rows])
    )
    return creature


def blows(creature):
    return [
        (one.bonuses, str(one.damage), one.threat, one.multiplier, one.follows)
        for one in creature.attacks
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Pike +4 melee (1d8+3/3)", [((4,), "1d8+3", 20, 3, False)]),
        ("Pike +4 melee (1d8+3/2)", []),
        ("Sling +5 ranged (1d6–2)/x3", [((5,), "1d6-2", 20, 3, False)]),
        ("Sling +9/+4ranged (1d4)", [((9, 4), "1d4", 20, 2, False)]),
        ("2 kicks +6 melee (1d10) 2", [((6, 6), "1d10", 20, 2, False)]),
        ("Kick +6 melee (1d10) when it leaps", []),
        ("Lick +1 melee (1d3 and 1d4 acid)", [((1,), "1d3 plus 1d4", 20, 2, False)]),
        (
            "3 knives +3 melee (1d4+2/19–20, 1d4+1/19–20) and nip +1 melee (1)",
            [
                ((3,), "1d4+2", 19, 2, False),
                ((3, 3), "1d4+1", 19, 2, True),
                ((1,), "1", 20, 2, True),
            ],
        ),
        (
            "Nip +7 melee (1d6); 2 kicks +2 melee (1d4)",
            [((7,), "1d6", 20, 2, False), ((2, 2), "1d4", 20, 2, True)],
        ),
        (
            "Club +7 melee (1d6); knife +7 melee (1d4)",
            [((7,), "1d6", 20, 2, False), ((7,), "1d4", 20, 2, False)],
        ),
    ],
)
def test_a_full_attack_is_read_despite_a_slip_in_its_punctuation(line, expected):
    assert blows(toad(["Full Attack:", line])) == expected


def test_a_second_row_labelled_attack_is_the_full_attack():
    rows = (
        ["Attack:", "Nip +5 melee (1d8)"],
        ["Attack:", "Nip +5 melee (1d8) and kick +3 melee (2)"],
    )
    assert blows(toad(*rows)) == [((5,), "1d8", 20, 2, False), ((3,), "2", 20, 2, True)]


@pytest.mark.parametrize(
    ("full", "names"),
    [
        ("Huge maul +8/+3 melee (2d6)", ["Huge maul"]),
        ("Tiny maul +8 melee (1)", ["Tiny maul", "Maul"]),
    ],
)
def test_a_word_before_a_weapon_does_not_make_two_of_it(full, names):
    creature = toad(["Attack:", "Maul +8 melee (2d6)"], ["Full Attack:", full])
    assert [one.name for one in creature.attacks] == names


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Lick +1 melee (1d6/x3 plus 2d6 acid)", ""),
        ("1d3 barbs +1 melee (1d6)", '"1d3 barbs" is taken as one attack.'),
        ("Pike +4 melee (1d8/3)", '"1d8/3" is taken to mean a x3 critical.'),
        ("Lick +1 melee (1d6 plus 1d4 Con)", ""),
        ("Lick +1 melee (1d6 plus 1 acid)", ""),
    ],
)
def test_an_attack_that_is_not_played_as_written_says_so(line, said):
    guesses = toad(["Full Attack:", line]).guesses
    assert [guess[: len(said)] for guess in guesses] == ([said] if said else [])


def test_extra_dice_are_a_damage_bonus_and_no_part_of_a_gun():
    creature = toad(["Full Attack:", "Zephyr pistol +1 ranged (2d6+2 plus 1d4 fire)"])
    (gun,) = creature.as_dict()["guns"]
    assert (gun["figures"]["damage"], gun["damage_bonus"]) == ("2d6", "1d4+2")
    assert not creature.not_used


def test_a_cell_may_repeat_its_label():
    assert toad(armour="AC 23 (+5 Dex), flat-footed 18").ac == 23


def test_of_two_figures_in_a_cell_the_first_is_taken_and_the_second_named():
    creature = toad(
        ["Space/Reach:", "10 ft./5 ft. (long) 10 ft./10 ft. (tall)"],
        ["Advancement:", "3 HD (Medium); 4–6 HD (Large)"],
        armour="13 (+3 natural) or 15 (+3 natural, +2 shield)",
    )
    assert (creature.ac, creature.reach) == (13, 5)
    assert set(creature.not_used) == {
        '"or 15" of its Armor Class',
        '"10 ft./10 ft. (tall)" of its Space/Reach',
        "Advancement",
    }


@pytest.mark.parametrize(("label", "dr"), [("Special Quality:", 5), ("Peculiarities:", None)])
def test_a_row_with_an_odd_label_does_not_swallow_the_next(label, dr):
    qualities = [label, "Damage reduction 5/magic, scent, low-light vision"]
    creature = toad(qualities, ["Saves:", "Fort +7, Ref +3, Will +2"])
    assert (creature.dr, creature.fort) == (dr, 7)


def test_a_reach_goes_to_its_weapon_or_is_named():
    whip = ["Full Attack:", "+1 barbed whip +4 melee (1d4)"]
    own = toad(whip, ["Space/Reach:", "5 ft./5 ft. (20 ft. with +1 barbed whip)"])
    other = toad(whip, ["Space/Reach:", "5 ft./5 ft. (20 ft. with tongue)"])
    assert (own.attacks[0].reach, own.not_used) == (20, ())
    assert (other.attacks[0].reach, other.not_used) == (5, ("a reach of 20 ft",))


@pytest.mark.parametrize(
    "written", [copied, source, lambda rows: copied(rows).replace("\n\tHorn", "\nHorn")]
)
def test_a_row_out_of_line_gives_no_creature_an_attack(written):
    rows = moths("Ash Moth", "Great Moth")
    rows[4:4] = [["Attack:", "Nip +1 melee (1d3)", ""], ["", "Horn +5 melee (1d8)", "Horn"]]
    assert summary(written(rows)) == moths_read("Ash Moth", "Great Moth")
    assert '"A row out of line"' in read(written(rows))[0].not_used


@pytest.mark.parametrize("label", ["Hit Dice", "HD"])
def test_a_small_table_of_hit_dice_does_not_take_in_the_table_beneath_it(label):
    small = [[label, "Resistance", "Aura"], ["1–3", "5", "—"], ["4 or more", "10", "faint"]]
    page = copied([*small, ["Moths"], *moths("Ash Moth", "Great Moth")]).replace("\n\t", "\n")
    assert summary(page) == moths_read("Ash Moth", "Great Moth")


def test_dragons_by_age_are_said_not_to_be_read():
    ages = source(
        [["Age", "Size", "Hit Dice (hp)", "Attack"], ["Hatchling", "S", "3d12 (19)", "+4"]]
    )
    with pytest.raises(InputError, match="dragons by age are not read"):
        read(ages)
    page = read_creatures(RULE_SETS["d20"], ages + source(moths("Ash Moth", "Great Moth")))
    assert [creature.name for creature in page.creatures] == ["Ash Moth", "Great Moth"]
    assert "dragons by age are not read" in page.remarks[-1]


@pytest.mark.parametrize("gap", ["\t", " | "])
def test_a_count_at_the_end_of_a_cell_goes_to_its_neighbours_attack(gap):
    rows = [
        ["Stat", "Mud Man", "Mud Lord"],
        ["Hit Dice:", "2d8 (9 hp)", "6d8 (27 hp)"],
        ["Armor Class:", "12", "16"],
        ["Full Attack:", "2 fists +2 melee (1d4) 3", "fists +7 melee (1d8)"],
    ]
    man, lord = read("\n".join(map(gap.join, rows)))
    assert [one.attacks[0].bonuses for one in (man, lord)] == [(2, 2), (7, 7, 7)]


def test_a_save_that_a_typo_hides_is_named_as_not_found():
    text = "Yeti: CR 2; HD 3d8; hp 14; Defense 13; AL anyV Fort +7, Ref +1, Will +2"
    (yeti,) = read(text)
    assert (yeti.fort, yeti.ref, "fort" in yeti.not_found) == (None, 1, True)


@pytest.mark.parametrize("words", ["slashing da mage", "slash ing damage", "slashing d amage"])
def test_a_space_within_a_word_loses_no_attack(words):
    attack = f"Peck. Melee Weapon Attack: +3 to hit, reach 5 ft. Hit: 4 (1d4 + 2) {words}."
    (hen,) = read(f"Hen\nArmor Class 11\nHit Points 4\n{attack}")
    assert [(one.bonuses, str(one.damage)) for one in hen.attacks] == [((3,), "1d4+2")]


def test_a_block_with_no_hit_points_takes_nothing_from_the_next():
    first = "Shade: CR 1; hp lots; Defense 12; Atk +1 melee (1d4, claw)"
    shade, brute = read(f"{first}\n\nBrute CR 4\nInit +3\nAC 15\nhp 42")
    assert (shade.initiative, brute.name, brute.initiative, brute.hp) == (None, "Brute", 3, 42)


@pytest.mark.parametrize(
    "attack", ["2 claws and bite +5 melee (1d4)", "+5 melee (1d4, 2 claws and bite)"]
)
def test_weapons_that_share_their_figures_make_one_full_attack(attack):
    (cat,) = read(f"Cat: CR 1; hp 9; Defense 12; Full Atk {attack}")
    (together,) = cat.full_attacks
    assert [(one.name, one.bonuses) for one in together] == [("claws", (5, 5)), ("bite", (5,))]


@pytest.mark.parametrize("rating", ["CR 1; ", ""])
@pytest.mark.parametrize("name", ["[Boss] Vic", "★ Vic", "dock thug", "'Fingers' Vic", "(A) Vic"])
def test_a_run_in_block_is_a_creature_however_its_name_starts(name, rating):
    found = read(f"{name}: {rating}hp 15; AC 14\n{name}: {rating}hp 9; AC 11\n\nRat\nhp 2\nAC 12")
    assert [(one.name, one.hp) for one in found] == [(name, 15), (name, 9), ("Rat", 2)]


def test_the_wrapped_end_of_a_sentence_is_no_creature():
    text = "Vic: CR 1; hp 15; AC 14\nIn a rage his figures are\nas follows: HD 2d8+8; hp 19; AC 12"
    assert [(one.name, one.hp) for one in read(text)] == [("Vic", 15)]


@pytest.mark.parametrize("above", ["Ghost\nAC 13", "He has 12 hp and AC 13."])
def test_what_lacks_hit_points_does_not_take_the_next_creatures(above):
    *others, rat = read(f"{above}\n\nRat\nhp 2\nAC 12")
    assert (rat.name, rat.hp, rat.ac, any(one.hp for one in others)) == ("Rat", 2, 12, False)
