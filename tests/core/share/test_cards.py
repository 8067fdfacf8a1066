"""Weapon cards, read back with real parsers."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firearms_core import InputError, odds
from firearms_core.reading import link
from firearms_core.reading.fields import read_scenario
from firearms_core.rules import RULE_SETS
from firearms_core.share import FORMATS, make_card
from tests.core.markup import HOSTILE, READERS, SITE
from tests.core.support import fields as typed


def card(site=SITE, **fields):
    return make_card(read_scenario(fields), site)


def rows(table):
    return {heading: cells for heading, *cells in table.rows}


def test_a_card_has_the_guns_own_modifier_by_mode_and_range():
    (table,) = card(weapon="beretta-93r").tables
    assert table.head[1:] == ("Standard fire", "Double fire", "Triple fire", "3-round burst")
    assert rows(table)["0-5 ft"] == ["+2", "+0", "-1", "+5, all land"]
    assert rows(table)["6-29 ft"] == ["+2", "+0", "-1", "+5"]
    assert rows(table)["30-59 ft"] == ["+0", "-2", "-3", "+3"]
    assert rows(table)["300 ft"] == ["-18", "-20", "-21", "-15"]


def test_aiming_has_its_own_steps_of_range():
    hip, aimed = card(rules="eldritch", weapon="springfield", scope=True).tables
    assert rows(hip)["50-59 ft"] == ["-4"]
    assert rows(aimed)["50-99 ft"] == ["+0"]


def test_a_shotguns_card_shows_damage_falling_and_no_aiming():
    (table,) = card(rules="eldritch", weapon="remington-double").tables
    assert rows(table)["50-59 ft"] == ["+1, 2d6-5", "+2, 3d6-5"]


def test_options_that_roll_the_same_share_a_column():
    (table,) = card(rules="suppress", weapon="drum-gun").tables
    assert table.head[1:] == ("Plain attack", "1-29 extra bullets")
    assert rows(table)["11-20 squares"] == ["-2", "-4"]


def check_bands(gun):
    """Each band is true at both ends, and the next begins within a step of it."""
    first = gun.with_values(next(gun.options()).changes)
    table = make_card(gun, SITE).tables[0]
    bands = [row for row in table.rows if row[0][0].isdigit()]
    assert len(bands) >= 2
    reached = None
    for heading, cell, *_ in bands:
        span, unit = heading.split()
        ends = [first.changed({"range": f"{end} {unit}"}) for end in span.split("-")]
        assert {end.plan.shots[0].to_hit for end in ends} == {int(cell.split(",")[0])}
        if reached is not None:
            is_squares = "squares" in (gun.units, gun.range_kind().unit.symbol)
            step = 5 if is_squares else {"feet": 1, "metres": Fraction(1, 3)}[gun.units]
            assert 0 < ends[0].feet(0) - reached <= step
        reached = ends[-1].feet(0)


@pytest.mark.parametrize("rule_set", RULE_SETS.values())
def test_every_range_band_is_true_at_both_ends(rule_set):
    for weapon in rule_set.gun_types:
        check_bands(read_scenario({"rules": rule_set.rules, "weapon": weapon}))


@pytest.mark.parametrize("units", ["feet", "metres", "squares"])
@pytest.mark.parametrize(
    "gun",
    [
        "increment=10 m",
        "increment=7.25 m&increment_penalty=3",
        "increment=33",
        "weapon=uzi&point_blank=2 m&suppression=yes",
        "rules=eldritch&hip_step=4 m",
        "rules=suppress",
    ],
)
def test_range_bands_are_true_in_every_unit(gun, units):
    check_bands(read_scenario(typed(f"{gun}&units={units}")))


def test_a_metric_increment_has_its_bands_at_whole_metres():
    made = card(weapon="glock-17", increment="10 m", units="metres")
    assert list(rows(made.tables[0]))[3:6] == ["0-9.9 m", "10-19.9 m", "20-29.9 m"]
    assert rows(made.tables[0])["100 m"][0] == "-17"
    assert "ft" not in FORMATS["markdown"].write(made).replace("After", "").split()


def test_a_card_follows_marks_and_lists_the_house_rules():
    made = card(weapon="uzi", b5_bonus=6, burst_step=1, critical="automatic", reload_turns=1)
    table, house_rules = made.tables
    assert table.head[3:] == ("Triple fire", "5-round burst†", "10-round burst*†")
    assert rows(table)["6-39 ft"][3:] == ["+8", "+5"]
    assert house_rules.rows == (
        ("5-round burst to hit", "+6", "+3 (house value)"),
        ("Burst step", "1", "2"),
        ("Criticals", "Automatic", "Confirmed"),
    )
    assert "Damage: 2d6 a hit; critical on 20 (house rule): 4d6." in made.notes
    assert "1 more for every 2 over AC (house rule)." in " ".join(made.notes)


def test_a_cards_link_carries_the_house_rules_and_the_fittings():
    gun = "weapon=uzi&brake=1&split_penalty=2&suppression=yes&save_needed=12&units=metres"
    made = card(**typed(f"{gun}&attack=5&cover=4&extra=3&loaded=9"))
    assert read_scenario(typed(made.fragment)) == read_scenario(typed(gun))


def test_borrowed_suppression_has_a_column_a_chance_and_the_save():
    made = card(weapon="uzi", suppression=True, suppress_penalty=1, save_needed=8)
    table = made.tables[0]
    assert table.head[-1] == "Standard fire and 1-19 extra bullets†"
    assert (rows(table)["Rounds"][-1], rows(table)["6-39 ft"][-1]) == ("2-20", "+1")
    assert rows(table)["Chance to suppress"][-2:] == ["0%", "40-100%"]
    assert "d20-1 against 8 (house rule)" in " ".join(made.notes)
    assert "for every 3 over AC" in " ".join(made.notes)


def test_firing_to_suppress_keeps_its_column_when_it_costs_nothing():
    table = card(rules="suppress", suppress_penalty=0).tables[0]
    assert table.head[1:] == ("Plain attack", "1-7 extra bullets†")


def test_a_plain_attack_has_a_card_with_no_range_or_ammunition():
    bite = card(plain="1d6+1", name="Bite", critical="none")
    assert dict(bite.figures) == {"Damage": "1d6+1"}
    assert rows(bite.tables[0]) == {"To hit": ["+0"], "Chance of a hit": ["30%"]}
    assert bite.fragment == "rules=d20&name=Bite&plain=1d6+1&critical=none"


def test_a_card_shows_what_was_fitted_and_the_guns_notes():
    rule_set = RULE_SETS["eldritch"]
    notes = (("Price", "$40"), ("Weight", " "), ("Notes", "Two\nlines"))
    rifle = replace(rule_set.gun_types["springfield"], notes=notes)
    figures = make_card(rule_set(rifle, {"scope": True, "jams": False}), SITE).figures
    assert figures[-4:] == (
        ("Scope", "yes"),
        ("Ammunition can jam", "no"),
        ("Price", "$40"),
        ("Notes", "Two lines"),
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"weapon": "uzi", "attack": "8/3", "mode": "tf", "targets": 2, "range": "90/20"},
        {"weapon": "uzi", "ac": 3, "dr": 9, "hp": 5, "damage_bonus": 4, "modifier": 2, "loaded": 0},
        {"rules": "eldritch", "weapon": "bar", "aim": 1, "tripod": 1, "still": 1, "range": 900},
        {"weapon": "uzi", "cover": 4, "concealment": 50, "damage_bonus": "2d6"},
        {"rules": "eldritch", "demon": True, "shots": 3},
        {"rules": "suppress", "extra": 4, "target_prone": 1, "shooter_suppressed": 1, "aid": 2},
    ],
)
def test_shooter_target_and_situation_stay_off_the_card(fields):
    assert card(**fields) == card(**{key: fields.get(key) for key in ("rules", "weapon")})


def test_house_values_are_labelled_until_they_are_replaced():
    ours, theirs = card(weapon="uzi"), card(weapon="uzi", recoil=2, burst_bonus=4)
    assert dict(ours.figures)["Recoil"] == "1 (house value)"
    assert ours.tables[0].head[-1] == "10-round burst*"
    assert dict(theirs.figures)["Recoil"] == "2"
    assert theirs.tables[0].head[-1] == "10-round burst†"


def test_the_odds_on_a_card_state_what_they_assume():
    glock = card(weapon="glock-17")
    assert "attack bonus of +0 against AC 15 at 30 ft" in glock.notes[-1]
    assert rows(glock.tables[0])["Chance of a hit"][0] == "35%"


@pytest.mark.parametrize(
    "fields",
    [
        {"increment": 1},
        {"increment": 100_000},
        {"modes": "b50 sf"},
        {"weapon": "minigun", "modes": "sf df tf b3 b5 b10 b50"},
        {"rules": "eldritch", "rate": 100, "capacity": 100},
        {"rules": "suppress", "short": 0, "long": 0},
        {"rules": "suppress", "capacity": 1000, "long": 100_000},
    ],
)
def test_an_odd_gun_has_a_card_that_fits_and_a_link_that_works(fields):
    made = card(**fields)
    for table in made.tables:
        assert len(table.head) <= 8 and len(table.rows) <= 17
    assert odds(**dict(link.decode(made.link.partition("#")[2]))).as_dict()["rounds"] >= 1


def test_a_gun_that_can_never_fire_is_refused_with_the_reason():
    with pytest.raises(InputError, match="needs 50 bullets"):
        card(modes="b50")


def check_stays_text(markup, name):
    gun_type = replace(RULE_SETS["suppress"].gun_types["revolver"], notes=((name, name),))
    gun = RULE_SETS["suppress"](gun_type, {})
    made = make_card(gun.changed({"name": name, "ammunition": name}), SITE)
    tame = replace(made, name="Tame", figures=(("Tame", "Tame"),) * len(made.figures))
    structure, text, (address,) = READERS[markup](FORMATS[markup].write(made))
    assert structure == READERS[markup](FORMATS[markup].write(tame))[0]
    assert " ".join(text.split()).count(" ".join(name.split())) >= 4
    assert address.startswith(f"{SITE}#")
    assert dict(link.decode(address.partition("#")[2]))["name"] == made.name


@pytest.mark.parametrize("markup", FORMATS)
@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_stays_text_on_a_card(markup, name):
    check_stays_text(markup, name)


@pytest.mark.parametrize("markup", FORMATS)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(name=st.text("[]{}<>|'\"&#;:=*_~`\\!/-.b1 ", min_size=1, max_size=10).filter(str.strip))
def test_any_punctuation_stays_text_on_a_card(markup, name):
    check_stays_text(markup, name)


@pytest.mark.parametrize("markup", FORMATS)
def test_every_format_has_the_whole_table(markup):
    made = card(weapon="uzi")
    structure, text, _ = READERS[markup](FORMATS[markup].write(made))
    cells = [cell for row in made.tables[0].rows for cell in row]
    assert "".join(cells).replace(" ", "") in re.sub(r"\s", "", text)
    assert len(structure) > len(cells)


@pytest.mark.parametrize("markup", FORMATS)
def test_without_a_site_a_card_gives_the_end_of_the_link(markup):
    _, text, addresses = READERS[markup](FORMATS[markup].write(card(None, weapon="uzi")))
    assert addresses == []
    assert "#rules=d20&weapon=uzi" in text


def test_a_card_has_only_the_figures_that_its_critical_rule_uses():
    def figures(rule):
        return dict(card(critical=rule).figures).keys() & {"Threat from", "Critical multiplier"}

    assert figures("automatic") == {"Threat from", "Critical multiplier"}
    assert (figures("maximum"), figures("none")) == ({"Threat from"}, set())
