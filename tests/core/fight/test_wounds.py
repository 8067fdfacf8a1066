"""The dying and the dead, temporary hit points, massive damage and blasts."""

from dataclasses import replace

import pytest

from firearms_core import odds
from firearms_core.combat import Defences, wounds
from firearms_core.creature_lists import CreatureRecord
from firearms_core.fight import (
    area_damage,
    hit_points,
    planning,
    recruiting,
    roster,
    saves_due,
    shot,
    write_hp,
)
from firearms_core.fight.area_damage import SaveForHalf
from firearms_core.schema import Dice, d
from tests.core.support import (
    Loaded,
    after_turns,
    board,
    entered,
    fired,
    refusal,
    started,
    with_effect,
)

HERO, FOE, MARA, THUG = 1, 2, 3, 4


def mara_at(hp, text="", maximum=25):
    fight = board(f"hp=20&{text}".strip("&")).changing(MARA, hp=maximum, max_hp=maximum)
    return hit_points.damage(started(fight), [MARA], maximum - hp)


def state(fight, number=MARA):
    return wounds.health(fight, fight.creatures[number]).value


@pytest.mark.parametrize(
    ("text", "hp", "expected"),
    [
        ("", 1, "standing"),
        ("", 0, "down"),
        ("", -1, "dying"),
        ("", -9, "dying"),
        ("", -10, "dead"),
        ("dead_at=-14", -13, "dying"),
        ("dead_at=14", -14, "dead"),
        ("dead_at=never", -99, "dying"),
        ("rules=suppress", 0, "dying"),
        ("rules=suppress", -11, "dying"),
        ("rules=suppress", -12, "dead"),
        ("rules=eldritch", -99, "down"),
        ("rules=eldritch&dead_at=half", -12, "dead"),
    ],
)
def test_each_host_game_says_who_is_dying_and_who_is_dead(text, hp, expected):
    assert state(mara_at(hp, text)) == expected


def test_foes_just_drop():
    fight = after_turns(hit_points.damage(mara_at(5), [THUG], 12), 6)
    assert (state(fight, THUG), fight.creatures[THUG].hp) == ("down", -1)


def test_the_dying_lose_a_point_at_the_end_of_each_own_turn_and_the_dead_get_no_turn():
    fight = mara_at(-8)
    assert [after_turns(fight, n).creatures[MARA].hp for n in (2, 3, 6, 7)] == [-8, -9, -9, -10]
    assert "Mara loses 1 hp, dead at -10 hp." in after_turns(fight, 7).log.text()
    assert [after_turns(fight, n).turn for n in (9, 10)] == [FOE, THUG]


def test_healing_or_the_table_stops_the_bleeding_until_the_next_wound():
    for stable in (
        hit_points.heal(mara_at(-6), [MARA], 1),
        hit_points.stabilise(mara_at(-5), [MARA]),
    ):
        later = after_turns(stable, 4)
        assert (state(later), later.creatures[MARA].hp) == ("stable", -5)
        assert state(hit_points.damage(later, [MARA], 1)) == "dying"


@pytest.mark.parametrize(("rules", "hp"), [("d20", -2), ("suppress", 3), ("eldritch", -2)])
def test_healing_from_below_0_follows_the_host_game(rules, hp):
    assert hit_points.heal(mara_at(-5, f"rules={rules}"), [MARA], 3).creatures[MARA].hp == hp


def test_neither_rest_nor_healing_raises_the_dead_but_the_table_can():
    marked = hit_points.mark_dead(mara_at(-2, "rules=eldritch"), [MARA])
    for dead, revived_at in (mara_at(-21), -9), (marked, -2):
        for tried in hit_points.rest(dead, [MARA]), hit_points.heal(dead, [MARA], 99):
            assert tried.creatures == dead.creatures
        assert state(roster.end_fight(dead)) == "dead"
        alive = hit_points.revive(dead, [MARA])
        assert alive.creatures[MARA].hp == revived_at
        assert hit_points.rest(alive, [MARA]).creatures[MARA].hp == 25


def death_save(fight, face):
    while not saves_due.waiting(fight):
        fight = after_turns(fight, 1)
    return saves_due.roll(fight, saves_due.waiting(fight)[0], Loaded(face))


def test_three_failed_death_saves_before_a_rest_kill():
    fight = mara_at(-1, "rules=suppress")
    assert not saves_due.waiting(after_turns(fight, 2))
    for face in 9, 10, 1, 20:
        fight = death_save(fight, face)
    assert (state(fight), fight.creatures[MARA].hp) == ("dying", -1)
    assert fight.log.latest(1) == ["Mara passes a death save, and may spend a healing surge."]
    for mend, expected in (
        (hit_points.heal(fight, [MARA], 25), "dead"),
        (
            hit_points.rest(fight, [MARA]),
            "dying",
        ),
    ):
        assert state(death_save(hit_points.damage(mend, [MARA], 25), 2)) == expected


@pytest.mark.parametrize(("damage", "left"), [(3, (10, 2)), (5, (10, 0)), (7, (8, 0))])
def test_damage_comes_off_temporary_hit_points_first(damage, left):
    fight = hit_points.damage(hit_points.give_temporary(mara_at(10), [MARA], 5), [MARA], damage)
    assert (fight.creatures[MARA].hp, fight.creatures[MARA].in_fight.temporary_hp) == left


def test_the_higher_lot_of_temporary_hit_points_is_kept_and_is_not_healed_or_typed_away():
    fight = hit_points.give_temporary(hit_points.give_temporary(mara_at(10), [MARA], 5), [MARA], 3)
    fight = write_hp(hit_points.heal(hit_points.damage(fight, [MARA], 1), [MARA], 99), MARA, "20")
    assert (fight.creatures[MARA].hp, fight.creatures[MARA].in_fight.temporary_hp) == (20, 4)


def test_the_odds_the_plan_and_the_roll_count_temporary_hit_points():
    fight = hit_points.give_temporary(started(board("hp=4")), [FOE], 5)
    assert shot.next_shot(fight).plan == odds(hp=9).scenario.plan
    assert planning.problem(fight, {}).scenario.hp[0] == 9
    assert fired(fight, 19, 3, 3).creatures[FOE].hp == 3


@pytest.mark.parametrize(("faces", "is_reminded"), [((5, 5), False), ((5, 6), True)])
def test_one_bullet_over_mas_brings_a_reminder(faces, is_reminded):
    fight = started(board("hp=40")).changing(FOE, defences=Defences(mas=10, fort=2))
    reminder = "11 is over Foe's Mas of 10: a Fortitude save at +2, DC 15, is due."
    assert ("Mas" in (log := fired(fight, 19, *faces).log.text())) == is_reminded
    assert (reminder in log) == is_reminded


def test_a_stat_blocks_defences_stay_with_the_creature():
    record = CreatureRecord("Thug", flat_footed=11, mas=12, fort=2, ref=1, will=-1)
    assert recruiting.recruit(board(), record).defences == Defences(11, 12, 2, 1, -1)


def test_a_blast_is_rolled_once_with_saves_rolled_for_foes_and_called_for_the_party():
    fight = board("hp=30").changing(FOE, defences=Defences(ref=2))
    fight = with_effect(fight, FOE, "Bless +1 to saves")
    dice, save = Loaded(1, 2, 3, 3, 12, 14), SaveForHalf(15, passed=[MARA])
    dealt = area_damage.deal(fight, [FOE, THUG, MARA], d(4, 6), dice, save)
    assert area_damage.summary(dealt) == "9 damage: Foe and Mara take 4; Thug takes 9."
    blown = dealt.fight
    assert [blown.creatures[n].hp for n in (FOE, THUG, MARA)] == [26, 2, 20]
    assert blown.log.latest(7)[:2] == [
        "4d6 [1 2 3 3]: 9.",
        "Foe's Reflex save [12] +3 (+1 Bless) = 15 against 15: half.",
    ]
    assert not dice.faces


def test_a_natural_20_saves_in_d20_and_dr_comes_off_the_half():
    fight = entered(board("hp=30"), "dr=2")
    save = SaveForHalf(40)
    blown = area_damage.deal(fight, [FOE], Dice((), 11), Loaded(20), save, meets_dr=True)
    assert blown.fight.creatures[FOE].hp == 27


def test_a_blast_catches_everyone_near_it_but_fallen_foes():
    fight = board("hp=9&range=30").changing(MARA, place=20)
    assert area_damage.within(fight, 10, 30) == [MARA, FOE, THUG]
    assert area_damage.around(replace(fight, ranges={(FOE, THUG): 50}), 10, FOE) == [FOE, MARA]
    assert area_damage.within(hit_points.damage(fight, [THUG, MARA], 25), 10, 30) == [MARA, FOE]


@pytest.mark.parametrize(("typed", "dice"), [("-7", "7"), ("7 hp", "7"), (" 4D6 + 1", "4d6+1")])
def test_an_amount_is_a_number_or_dice(typed, dice):
    assert str(hit_points.read_amount(typed)) == dice
    assert refusal(hit_points.read_amount, "lots").field == "hp"
