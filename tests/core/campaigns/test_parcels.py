"""What a campaign link carries, what it refuses, and what taking it in does."""

import base64
import json
import random
import tracemalloc
import zlib
from dataclasses import replace

import pytest

from firearms_core.campaign_links import (
    LIMITS,
    MOST_CODE_CHARACTERS,
    changes,
    new_campaign,
    parcel_of,
    qr_code,
    read_parcel,
    received,
    write_link,
)
from firearms_core.campaign_links.parcel import LINK_VERSION
from firearms_core.campaigns import Campaign, SavedState, identified
from firearms_core.combat import Side, Weapon, new_creature
from firearms_core.errors import InputError
from firearms_core.fight import Fight, armoury, roster, write
from firearms_core.reading import packing
from firearms_core.rules import RULE_SETS
from firearms_core.saves import Saver, loads

SITE = "https://example.org/"


def campaign_of(rules="d20"):
    """Jack has the one own gun, with a bullet left, and a foe faces him."""
    fight = Fight(rules, has_board=True)
    model = fight.rule_set.gun_types[fight.rule_set.default_weapon]
    figures = {**model.figures, "name": "Наган «Мк 2»"}
    marked = replace(
        model, figures=figures, house=frozenset({"capacity"}), notes=(("Cost", "a\nb"),)
    )
    fight = armoury.import_guns(armoury.save_gun(fight, figures), [marked])
    fight = armoury.save_gun(fight, figures, *fight.armoury)
    jack = new_creature(fight, "Jack", Side.PARTY)
    jack = replace(jack, weapons=(Weapon(*fight.armoury, kept=True),), hp=20, max_hp=30)
    fight = roster.add(roster.add(fight, jack), new_creature(fight, "Shoggoth", Side.FOES))
    for name, text in {"units": "metres", "loaded": "1", "spares": "12"}.items():
        fight = write(fight, name, text)
    empty = SavedState({rules: Campaign(Fight(rules))}, (rules,))
    return identified(replace(empty, campaigns={rules: Campaign(fight, "Friday")}), empty).campaign


def posted(campaign):
    return read_parcel(write_link(parcel_of(campaign, campaign.fight.creatures), SITE))


def data_of(campaign):
    address = write_link(parcel_of(campaign, [1]), SITE)
    return packing.unpack(address.rpartition("=")[2].replace("%5F", "_"), LIMITS, LINK_VERSION)


def letters_of(data):
    text = data if isinstance(data, bytes) else json.dumps(data).encode()
    return base64.urlsafe_b64encode(zlib.compress(text)).decode()


def edited(campaign, **figures):
    (gun,) = campaign.fight.armoury.values()
    return campaign.with_fight(armoury.save_gun(campaign.fight, gun.figures | figures, gun.id))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_guns_house_rules_and_characters_arrive_whole_and_foes_stay_behind(rules):
    sender = campaign_of(rules)
    parcel = posted(sender)
    fight = (mine := received(new_campaign(SavedState(), parcel), parcel)).fight
    assert (fight.house, fight.armoury) == (sender.fight.house, sender.fight.armoury)
    assert [c.name for c in parcel.characters] == ["Jack"]
    (jack,) = (c for c in fight.creatures.values() if c.name == "Jack")
    assert jack.changed(targets=()) == sender.fight.creatures[1].changed(targets=())
    assert received(mine, parcel) == received(mine, parcel, takes_state=True) == mine


def test_a_gun_that_the_sender_renamed_is_not_doubled():
    mine = campaign_of()
    fight = received(mine, posted(edited(mine, name="Nagant"))).fight
    assert [gun.name for gun in fight.armoury.values()] == ["Nagant"]
    assert fight.creatures == mine.fight.creatures


def test_bullets_that_a_changed_gun_moves_are_shown_for_someone_the_link_does_not_name():
    mine = campaign_of()
    mine = mine.with_fight(write(mine.fight, "loaded", "6"))
    after = received(mine, parcel_of(edited(mine, capacity="4")))
    (jack,) = changes(mine.fight, after.fight).characters
    assert [detail.rpartition(": ")[2] for detail in jack.details] == ["6/6 → 4/4", "12 → 14"]


@pytest.mark.parametrize(("hp", "maximum", "left"), [(20, 40, 20), (20, 15, 15), (30, 40, 40)])
def test_a_new_maximum_heals_no_wound(hp, maximum, left):
    mine = campaign_of()
    sender = mine.with_fight(mine.fight.changing(1, hp=maximum, max_hp=maximum))
    mine = mine.with_fight(mine.fight.changing(1, hp=hp))
    jack = received(mine, posted(sender)).fight.creatures[1]
    assert (jack.hp, jack.max_hp) == (left, maximum)


def test_two_characters_of_one_name_are_not_sent():
    sender = campaign_of()
    sender = sender.with_fight(sender.fight.changing(2, name="Jack", side=Side.PARTY))
    with pytest.raises(InputError, match="called Jack"):
        posted(sender)


def test_a_link_ends_in_a_letter_that_no_chat_takes_for_punctuation():
    assert all(packing.pack({"n": "x" * n + str(n)}, LIMITS, 1)[-1].isalnum() for n in range(300))


def test_a_link_cut_anywhere_is_refused():
    address = write_link(parcel_of(campaign_of(), [1]), SITE)
    for length in range(len(address) - 3):
        with pytest.raises(InputError, match="damaged or cut short"):
            read_parcel(address[:length])


def test_one_that_unpacks_too_far_is_refused_before_it_is_unpacked_whole():
    letters = letters_of(bytes(25 * LIMITS.unpacked_bytes))
    tracemalloc.start()
    with pytest.raises(InputError, match="too large"):
        read_parcel(letters)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 * LIMITS.unpacked_bytes


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"v": LINK_VERSION + 1}, "newer version"),
        ({"guns": [0] * 5001}, "5,001 guns"),
        ({"name": "\ud800"}, "damaged"),
        ({"house": {"ac": "3"}}, "damaged"),
        ({"rules": "chess"}, "damaged"),
    ],
)
def test_a_refusal_names_its_cause(change, reason):
    with pytest.raises(InputError, match=reason):
        read_parcel(letters_of(data_of(campaign_of()) | change))


def test_any_data_is_refused_or_gives_a_campaign_that_saves():
    chance, text = random.Random(0), json.dumps(data_of(campaign_of()))
    odd = [None, True, -1, 0, 10**30, 1.5, "", " ", "uzi", "custom", "a:b", "name", [], {}, [[]]]

    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    opened = 0
    for _ in range(1000):
        data = json.loads(text)
        node, key = chance.choice(list(places(data)))
        node[key] = chance.choice(odd)
        try:
            parcel = read_parcel(letters_of(data))
        except InputError:
            continue
        opened += 1
        for before in new_campaign(SavedState(), parcel), campaign_of():
            after = received(before, parcel)
            changes(before.fight, after.fight)
            state = SavedState({"mine": after}, ("mine",))
            assert loads(Saver().dumps(state)) == state
    assert 20 < opened < 500


def test_the_largest_code_holds_the_stated_length():
    assert qr_code("x" * MOST_CODE_CHARACTERS).modules == 177 + 2 * 4
    assert qr_code("x" * (MOST_CODE_CHARACTERS + 1)) is None
