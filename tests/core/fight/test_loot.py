"""Guns and bullets that change hands."""

import pytest

from firearms_core.combat import Side, Weapon, scenarios
from firearms_core.errors import NoRoom
from firearms_core.fight import ammunition, hit_points, loot, roster, turn_actions, weapons
from firearms_core.schema import BlowDamage, d

from ..support import board, fired, joined, refusal, started

HERO, MARA, GANGER = 1, 3, 5
ACP = ".45 ACP"


def with_a_ganger(own="", theirs="loaded=5", rules="eldritch"):
    fight = joined(board(f"rules={rules}&{own}"), "Ganger", Side.FOES, f"hp=4&{theirs}")
    return hit_points.damage(fight, [GANGER], 9)


def carried(fight, number):
    guns = loot.guns(fight, fight.creatures[number]).values()
    return [(gun.gun_type.id, gun.loaded) for gun in guns], dict(fight.creatures[number].spares)


def test_a_gun_goes_with_its_load_and_spares_and_leaves_its_owner_unarmed():
    fight = loot.take(with_a_ganger("spares=2", "loaded=5&spares=9"), GANGER, HERO, with_guns=True)
    assert carried(fight, HERO) == ([("colt-m1911a1", 7), ("colt-m1911a1", 5)], {ACP: 11})
    assert fight.creatures[HERO].held == 0
    assert loot.on_the_ground(fight) == []


def test_the_fallen_whose_spares_are_not_counted_have_what_is_loaded():
    fight = loot.take(with_a_ganger("spares=0"), GANGER, HERO, with_guns=False)
    assert carried(fight, GANGER)[0] == [("colt-m1911a1", 0)]
    assert carried(fight, HERO)[1] == {ACP: 5}
    assert "only 5" in refusal(loot.hand_bullets, with_a_ganger(), GANGER, HERO, ACP, "6").reason


def test_bullets_come_from_the_spares_and_then_out_of_the_gun():
    fight = with_a_ganger("spares=2").changing(MARA, spares={".45acp": 0})
    fight = loot.hand_bullets(fight, HERO, MARA, ".45acp", "5")
    assert carried(fight, HERO) == ([("colt-m1911a1", 4)], {ACP: 0})
    assert loot.bullets(fight, fight.creatures[MARA]) == {".45acp": 12}


def test_one_who_does_not_count_spares_gives_from_them():
    fight = loot.hand_bullets(
        with_a_ganger().changing(MARA, spares={ACP: 0}), HERO, MARA, ACP, "20"
    )
    assert (carried(fight, HERO), carried(fight, MARA)[1]) == (
        ([("colt-m1911a1", 7)], {}),
        {ACP: 20},
    )


def test_bullets_that_are_received_do_not_end_an_endless_supply():
    fight = with_a_ganger()
    for after in (
        loot.take(fight, GANGER, HERO, with_guns=False),
        loot.hand_bullets(fight, MARA, HERO, ".45acp", "5"),
        ammunition.find(fight, HERO, ACP, "5"),
    ):
        assert carried(after, HERO)[1] == {}
        assert "are not counted" in after.log.latest(1)[0]
    assert carried(ammunition.find(fight, HERO, "9mm", "5"), HERO)[1] == {"9mm": 5}


def test_a_gun_that_is_picked_up_brings_no_endless_spares_to_one_who_counts_them():
    fight = with_a_ganger("spares=2", "weapon=nitro-express&loaded=0")
    armed = turn_actions.take_up(loot.hand_gun(fight, GANGER, HERO, 0), 1)
    assert refusal(turn_actions.reload, armed).field == "spares"


def test_a_gun_keeps_its_fittings_and_jam_but_not_its_owners_bonus():
    gun = Weapon("uzi", {"attack": (9,), "brake": 1}, frozenset({"jammed"}))
    fight = with_a_ganger(rules="d20").changing(GANGER, weapons=(gun,))
    fight = weapons.drop(fight, HERO, 0)
    hero = loot.hand_gun(fight, GANGER, HERO, 0).creatures[HERO]
    assert hero.weapons == (Weapon("uzi", {"brake": 1}, frozenset({"jammed"}), kept=True),)
    assert scenarios.shooter_scenario(fight, hero).attack == (0,)


def test_claws_cannot_be_taken_and_a_full_pack_takes_no_gun():
    fight = with_a_ganger()
    clawed = fight.changing(
        GANGER, weapons=(weapons.plain_attack(fight, "Claw", BlowDamage(d(1, 4))),)
    )
    assert refusal(loot.hand_gun, clawed, GANGER, HERO, 0).field == "weapon"
    laden = fight.changing(HERO, weapons=fight.shooter.weapons * weapons.MAX_WEAPONS)
    with pytest.raises(NoRoom):
        loot.take(laden, GANGER, HERO, with_guns=True)


def test_what_was_fired_is_counted_from_the_start_of_a_fight_to_its_end():
    fight = fired(started(fired(board("mode=df"), 1, 1)), 1, 1)
    assert list(fight.creatures[HERO].in_fight.spent.values()) == [2]
    assert roster.end_fight(fight).creatures[HERO].in_fight.spent == {}


def test_one_who_has_handed_over_its_gun_has_no_bullets_to_aid_with():
    unarmed = loot.hand_gun(board("rules=suppress"), HERO, MARA, 0)
    assert refusal(turn_actions.assist, unarmed, "2").field == "weapon"
