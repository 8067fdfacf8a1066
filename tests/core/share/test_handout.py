"""The handout: a whole armoury and its house rules, read back with real parsers."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firearms_core.reading import read_scenario
from firearms_core.rules import RULE_SETS
from firearms_core.schema import GunType
from firearms_core.share import FORMATS, make_handout
from tests.core.markup import HOSTILE, READERS, SITE
from tests.core.support import fields

FIGURES = {"damage": "2d6", "increment": "10 m", "capacity": "8", "recoil": "2", "penetration": "4"}


def own(name, notes=(), house=(), **figures):
    return GunType(
        "own", {"name": name, "modes": "sf", **FIGURES, **figures}, frozenset(house), notes
    )


def handout(gun_types, house_rules="", site=SITE, title="Our guns"):
    return make_handout(read_scenario(fields(house_rules)), gun_types, site, title)


def opened(address):
    assert address.startswith(f"{SITE}#")
    return read_scenario(fields(address.partition("#")[2]))


def test_each_gun_is_a_row_with_its_figures_and_notes():
    guns = [
        own("Webley", (("Price", "£4"), ("Note", "Old"), ("Note", "Loud")), house=["recoil"]),
        own("Nagant", (("Weight", "1 kg"),), ammunition="7.62", increment="30"),
    ]
    made = handout(guns, "units=metres")
    webley, nagant = (dict(zip(made.tables[0].head, r, strict=True)) for r in made.tables[0].rows)
    assert webley == {
        **{"Gun": "Webley", "Damage": "2d6", "Range increment": "10 m", "Capacity": "8"},
        **{"Recoil": "2*", "Penetration": "4", "Modes it has": "sf", "Ammunition": ""},
        **{"Price": "£4", "Note": "Old; Loud", "Weight": ""},
    }
    assert (nagant["Range increment"], nagant["Recoil"], nagant["Weight"]) == ("9 m", "2", "1 kg")
    assert made.notes[:3] == (
        "Every gun has Accuracy +2, Threat from 20 and Critical multiplier 2.",
        "Modes it has: sf is standard fire.",
        "A figure marked * is a house value: no source gives it.",
    )


def test_the_house_rules_are_listed_beside_the_books():
    made = handout([own("Webley")], "point_blank=3 m&units=metres&burst_step=2&cover=4")
    assert made.tables[1].rows == (
        ("Point blank", "3 m", "1.5 m"),
        ("Distances", "Metres", "Feet"),
    )
    assert handout([own("Webley")]).notes[-1] == "There are no house rules."


@pytest.mark.parametrize("markup", FORMATS)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_gun_is_linked_under_the_house_rules_alone(markup, rules):
    house_rules = f"rules={rules}&reload_turns=2&units=metres"
    gun_types = RULE_SETS[rules].gun_types
    made = handout(gun_types.values(), f"{house_rules}&attack=7&capacity=99&ac=3")
    *guns, start = map(opened, READERS[markup](FORMATS[markup].write(made))[2])
    assert guns == [read_scenario(fields(f"{house_rules}&weapon={id}")) for id in gun_types]
    assert start == read_scenario(fields(house_rules))


@pytest.mark.parametrize("figures", [{"increment": "1"}, {"modes": "b50 sf"}])
def test_an_odd_guns_link_opens_on_an_answer(figures):
    (address,) = handout([own("Odd", **figures)]).tables[0].links
    assert opened(address).can_fire()


@pytest.mark.parametrize("markup", FORMATS)
def test_with_no_site_and_no_guns_the_house_rules_are_still_handed_out(markup):
    written = FORMATS[markup].write(handout([], "critical=none", site=None))
    _, text, addresses = READERS[markup](written)
    assert "Criticals" in text and "critical=none" in text
    assert addresses == []


def check_stays_text(markup, name):
    def read(name):
        gun = own(name, ((name, name),), ammunition=name)
        return READERS[markup](FORMATS[markup].write(handout([gun, gun], title=name)))

    structure, text, addresses = read(name)
    # The layout depends on the length of the words.
    assert structure == read(re.sub(r"\S", "x", name))[0]
    # The title and a header; and in each row the name, the ammunition and the note.
    assert " ".join(text.split()).count(" ".join(name.split())) >= 8
    assert opened(addresses[0]).name.split() == name.split()


@pytest.mark.parametrize("markup", FORMATS)
@pytest.mark.parametrize("name", HOSTILE)
def test_names_and_notes_stay_text(markup, name):
    check_stays_text(markup, name)


@pytest.mark.parametrize("markup", FORMATS)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(name=st.text("[]{}<>|'\"&#;:=*_~`\\!/-.+()b1 ", min_size=1, max_size=8).filter(str.strip))
def test_any_punctuation_stays_text(markup, name):
    check_stays_text(markup, name)


@pytest.mark.parametrize("count", [7, 30])
def test_notes_too_wide_for_a_sheet_follow_in_tables_of_their_own(count):
    notes = tuple((f"Remark {n}", f"Something worth knowing, number {n}") for n in range(count))
    figures, *others = handout([own("Webley", notes), own("Nagant", notes[-1:])]).tables
    assert figures.head[-1] == "Modes it has"
    assert all(len(table.head) <= 4 for table in others)
    found = [
        (name, header, cell)
        for table in others
        for name, *cells in table.rows
        for header, cell in zip(table.head[1:], cells, strict=True)
        if cell
    ]
    assert found == [*(("Webley", *note) for note in notes), ("Nagant", *notes[-1])]
    assert [row[0] for row in others[0].rows] == ["Webley"]
