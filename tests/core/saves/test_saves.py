"""Saves: whole, damaged, or from another version; and what is handed on in a link."""

import json
import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from firearms_core import InputError
from firearms_core.campaigns import Campaign, SavedState, history
from firearms_core.combat import Busy, Defences, scenarios
from firearms_core.fight import Log, armoury, roster, shot
from firearms_core.fight.log import PAGE_CHARACTERS
from firearms_core.form import Editing
from firearms_core.saves import (
    MAX_SAVE_BYTES,
    Keeper,
    Saver,
    Stored,
    UnreadableSave,
    creature_from_data,
    creature_to_data,
    house_from_data,
    house_to_data,
    loads,
    shapes,
)
from firearms_core.scenario import MAX_SPARES, Effect
from tests.core import moves
from tests.core.saved_states import own_guns, played, with_rolls
from tests.core.support import board, fired, opened

FIXTURES = Path(__file__).parents[2] / "fixtures"
FIRST, SECOND, SAMPLE = ((FIXTURES / f"save-v{n}.json").read_text("utf-8") for n in (1, 2, 3))
JUNK = [None, True, -1, 0, 1, 3, 99, 10**30, 1.5, "", " ", "x", "2", "1/2/3", "custom", "uzi"]
JUNK += [[], [1], [[1]], ["stop"], {}, {"targets": "2"}, {"hp": "4"}, {"1": 5}, {"aid": "7"}]


def places(node):
    """Each (container, key) under a JSON value."""
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


def damaged(text, pick):
    data = json.loads(text)
    container, key = pick.choice(list(places(data)))
    old = container.pop(key)
    if isinstance(container, list):
        container[key:key] = pick.choice([[], [old, old], [pick.choice(JUNK)]])
    elif pick.random() < 0.2:
        container[str(pick.choice(JUNK))] = old
    else:
        container[key] = pick.choice(JUNK)
    return json.dumps(data)


def check_playable(state, pick):
    for move in "undo", "redo":
        moved = state
        for _ in range(len(getattr(state, f"{move}_steps")) + 1):
            moved = getattr(moved, move)(history.of_any)
            moves.look_at(moved.editing)
    for key, campaign in state.campaigns.items():
        editing = state.showing(key).editing
        moves.look_at(editing)
        campaign.fight.log.text()
        for name in "roll", "next turn", "rest", "end the fight":
            with suppress(InputError):
                moves.look_at(moves.MOVES[name](editing, pick))
        for number in campaign.encounters:
            moves.look_at(Editing(campaign.preview(number)))


def test_the_version_2_sample_opens_whole():
    state = loads(SECOND)
    night, fight = state.campaign, state.fight
    assert (night.name, night.encounters[1].name, fight.round) == ("Friday", "Docks", 1)
    assert (shot.next_shot(fight).shown("range"), fight.house["split_penalty"]) == ("10 m", 2)
    assert (len(fight.log.sealed), list(fight.armoury)) == (1, ["gun-0"])
    assert state.undo_steps and state.redo_steps


def test_the_version_3_sample_is_written_as_it_was():
    assert json.loads(Saver().dumps(loads(SAMPLE))) == json.loads(SAMPLE)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda fight: fight.changing(2, hp=10, max_hp=9), "above its maximum"),
        (lambda fight: fight.changing(1, spent={"9mm": -1}), "a count below 0"),
        (lambda fight: fight.changing(1, spares={"9mm": -1}), "spares are wrong"),
        (lambda fight: fight.changing(1, spares={"9mm": MAX_SPARES + 1}), "spares are wrong"),
        (lambda fight: replace(fight, ranges={(1, 2): -5}), "range is out of bounds"),
        (lambda fight: replace(fight, ranges={(1, 2): 100_001}), "range is out of bounds"),
        (lambda fight: fight.changing(1, busy=Busy("reloading", 4)), "busy too long"),
        (lambda fight: fight.changing(1, temporary_hp=-1), "a count below 0"),
        (lambda fight: fight.changing(1, failed_death_saves=4), "failed too often"),
        (lambda fight: fight.changing(1, defences=Defences(mas=10**6)), "out of bounds"),
        (lambda fight: replace(fight, round=0, is_surprise_round=True), "order of turns"),
        (lambda fight: replace(fight, recent_effects=(Effect(""),)), "a recent effect"),
        (lambda fight: replace(fight, recent_effects=(Effect("a"),) * 7), "too many effects"),
        (lambda fight: replace(fight, offered=frozenset({9})), "order of turns"),
    ],
)
def test_a_value_that_play_could_not_reach_is_refused(change, why):
    with pytest.raises(UnreadableSave, match=why):
        loads(Saver().dumps(played(change(board()))))


@pytest.mark.parametrize("is_of_version_2", [False, True])
def test_a_creature_in_a_link_is_never_busy(is_of_version_2):
    fight, busy = board(), {"busy": {"doing": "reloading", "turns": 2}}
    data = creature_to_data(fight, fight.shooter.changed(busy=Busy("reloading", 2)))
    assert "in_fight" not in data
    data |= busy if is_of_version_2 else {"in_fight": busy}
    assert not creature_from_data("d20", data, is_of_version_2=is_of_version_2).in_fight.busy


@pytest.mark.slow
@pytest.mark.parametrize("text", [FIRST, SECOND, SAMPLE], ids=["1", "2", "3"])
def test_a_damaged_save_is_refused_or_can_be_played(text):
    pick, refused = random.Random(1), 0
    for _ in range(200):
        try:
            state = loads(damaged(text, pick))
        except UnreadableSave:
            refused += 1
            continue
        check_playable(state, pick)
        assert loads(Saver().dumps(state)) == state
    assert 100 < refused < 200


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (SAMPLE[:-40], "not complete"),
        (b"\xff\x00\x01", "not complete"),
        ("[" * 100_000, "not complete"),
        ('{"version": 2}', "not a save"),
        (SAMPLE.replace('"version": 3', '"version": 4'), "newer version"),
        (SAMPLE.replace('"round": 1', '"round": "1"'), "of the wrong kind"),
        (SAMPLE.replace('"round": 1', '"rounds": 1'), "'rounds' is missing or unknown"),
        (SAMPLE.replace('"shooter_id": 1', '"shooter_id": 9'), "shooter is not there"),
        (SAMPLE.replace('"eJ', '"eK'), "of the wrong kind"),
        (FIRST.replace('"held": 0', '"held": 9'), "holds no weapon"),
        (FIRST.replace('"loaded": "18"', '"loaded": "-1"'), "at loaded: -1 is out of bounds"),
        (" " * (MAX_SAVE_BYTES + 1), "too large"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_save_that_cannot_be_opened_says_why(text, why):
    with pytest.raises(UnreadableSave, match=why):
        loads(text)


def test_a_backup_opens_after_an_editor_has_added_a_byte_order_mark():
    assert loads(SAMPLE.encode("utf-8-sig")) == loads("\ufeff" + SAMPLE) == loads(SAMPLE)


def test_a_hundred_steps_can_be_undone_and_redone_after_a_reload():
    state, past = played(with_rolls(opened("weapon=m-60&capacity=600&hp=900"), 40)), []
    for _ in range(105):
        past.append(state.campaigns)
        state = state.after("Fire", Editing(fired(state.fight, 12, 1, 1)))
    assert len(state.fight.log.sealed) > len(past[-100]["d20"].fight.log.sealed)
    end, state = state.campaigns, Keeper().read(Keeper().write(state))
    for campaigns in past[:-101:-1]:
        state = state.undo()
        assert state.campaigns == campaigns
    assert state.undo() == state
    state = loads(Saver().dumps(state))
    for _ in range(100):
        state = state.redo()
    assert state.campaigns == end


def test_a_creature_that_undo_brings_back_after_a_reload_keeps_its_place():
    state = played(board())
    state = loads(Saver().dumps(state.after("Remove", Editing(roster.remove(state.fight, 1)))))
    assert list(state.undo().fight.creatures) == [1, 2, 3, 4]


def test_an_id_can_pass_to_a_campaign_of_other_rules_and_back():
    state = played(board()).changing("Replace", {"d20": Campaign(opened("rules=eldritch&shots=2"))})
    assert loads(Saver().dumps(state)) == state
    assert loads(Saver().dumps(state.undo())) == state.undo()


def test_a_log_keeps_every_line_across_its_pages():
    lines, log = [f"Line {number} of Наган" for number in range(3000)], Log()
    for line in lines:
        log = log.added([line])
    assert (log.text().splitlines(), log.latest(2000)) == (lines, lines[-2000:])
    assert log.sealed and len(log.open_page) < PAGE_CHARACTERS + 30


def test_a_roll_encodes_only_the_creatures_that_it_changed(monkeypatch):
    fight = armoury.import_guns(roster.add_copies(board("hp=30"), 4, 40), own_guns(50))
    stored, keeper, encoded = Keeper().write(played(with_rolls(fight, 200))), Keeper(), []
    state = keeper.read(stored)
    keeper.write(state)
    keeper.write(state)
    write = shapes.DataclassShape.write
    monkeypatch.setattr(
        shapes.DataclassShape, "write", lambda *given: encoded.append(given[1]) or write(*given)
    )
    after = keeper.write(state.after("Fire", Editing(fired(state.fight, 19, 1, 1))))
    assert {each.name for each in encoded if hasattr(each, "name")} == {"", "Hero", "Foe"}
    assert after.parts == stored.parts


def test_lists_that_are_imported_again_and_again_are_stored_once():
    state, keeper, sizes = SavedState(), Keeper(), []
    for guns in [own_guns(200), own_guns(200, "3d6")] * 10:
        state = state.after("Import", Editing(armoury.import_guns(state.fight, guns)))
        sizes.append(sum(map(len, keeper.write(state).parts.values())))
    assert len(state.undo_steps) == 20
    assert sizes[3:] == [sizes[3], sizes[4]] * 8 + [sizes[3]]


def test_any_change_to_what_is_stored_is_noticed():
    state = played(armoury.import_guns(with_rolls(board("hp=30"), 200), own_guns(20)))
    root, parts = stored = Keeper().write(state)
    assert Keeper().read(stored) == loads(stored.joined()) == state
    spoilt = [Stored(root.replace('"hp":30', '"hp":20'), parts)]
    for name, text in parts.items():
        spoilt.append(Stored(root, {**parts, name: text[:50] + text[51:]}))
        spoilt.append(Stored(root, {other: parts[other] for other in parts if other != name}))
    assert len(spoilt) > 4
    for each in spoilt:
        with pytest.raises(UnreadableSave, match="damaged"):
            Keeper().read(each)


def test_a_creature_and_house_rules_are_handed_on_as_checked_data():
    fight = armoury.keep_gun_in_hand(board("name=Betty&loaded=2&attack=+8/+3&point_blank=3 m"))
    data = json.loads(json.dumps([creature_to_data(fight, fight.shooter), house_to_data(fight)]))
    hero, house = creature_from_data("d20", data[0]), house_from_data("d20", data[1])
    gun = scenarios.weapon_scenario(replace(fight, armoury={}), hero.weapon)
    assert (gun.name, gun.loaded, hero.stats, hero.in_fight.targets) == (
        "Betty",
        2,
        {"attack": (8, 3)},
        (),
    )
    assert house == fight.house != {}
    for wrong in [], {**data[0], "held": 4}, {**data[0], "stats": {"damage": "1d6"}}:
        with pytest.raises(UnreadableSave):
            creature_from_data("d20", wrong)
    for wrong in None, {"ac": "12"}, {"split_penalty": "many"}:
        with pytest.raises(UnreadableSave):
            house_from_data("d20", wrong)
