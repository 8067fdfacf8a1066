"""Creatures: their wounds, their names and copies, and their plain attacks."""

from dataclasses import replace

import pytest

from firearms_core.combat import Weapon, reloading, scenarios
from firearms_core.fight import (
    PLAIN_ATTACK,
    armoury,
    firing,
    hit_points,
    roster,
    shot,
    targeting,
    turn_actions,
    weapons,
    write_hp,
)
from firearms_core.schema import BlowDamage, d
from tests.core.support import (
    Loaded,
    board,
    effects_of,
    entered,
    fired,
    loaded,
    opened,
    refusal,
    started,
    to_hit,
    with_effect,
)

RULES = ["d20", "eldritch", "suppress"]


def health(fight, number=2):
    return fight.creatures[number].hp, fight.creatures[number].max_hp


def names(fight):
    return [creature.name for creature in fight.creatures.values()]


def carried(fight):
    return [scenarios.weapon_scenario(fight, weapon).name for weapon in fight.shooter.weapons]


@pytest.mark.parametrize("typed", ["13", "-7", "\N{MINUS SIGN}7"])
def test_a_wound_typed_by_hand_keeps_the_maximum_and_is_logged(typed):
    fight = write_hp(board("hp=20"), 2, typed)
    assert (health(fight), fight.log.latest(1)) == ((13, 20), ["Foe takes 7 damage, 13 hp left."])


def test_signed_hit_points_are_wounds_and_healing_for_each_target():
    fight = entered(entered(opened("mode=df&targets=2&hp=20"), "hp=-7"), "hp=+5/-3")
    assert (health(fight, 2), health(fight, 3)) == ((18, 20), (10, 20))
    assert refusal(write_hp, fight, 2, "1/2").field == "hp"


def test_hit_points_typed_before_a_fight_are_simply_set():
    fight = entered(opened("hp=20"), "hp=8")
    assert (health(fight), fight.begun) == ((8, 8), False)


def test_more_hit_points_than_the_maximum_raise_it_and_are_logged():
    fight = write_hp(board("hp=20"), 2, "25")
    assert (health(fight), fight.log.latest(1)) == ((25, 25), ["Foe now has 25 hp."])


def test_a_new_maximum_leaves_the_wounds_as_deep():
    assert health(hit_points.set_maximum(hit_points.damage(board("hp=20"), [2], 7), 2, 30)) == (
        23,
        30,
    )


def test_damage_and_healing_reach_several_creatures_and_healing_stops_at_the_maximum():
    fight = hit_points.heal(
        hit_points.damage(hit_points.damage(board(), [3, 4], 6), [4], 6), [3, 4], 8
    )
    assert fight.log.latest(5) == [
        "Mara takes 6 damage, 18 hp left.",
        "Thug takes 6 damage, 5 hp left.",
        "Thug takes 6 damage, down at -1 hp.",
        "Mara heals 6, 24 hp left.",
        "Thug heals 8, 7 hp left.",
    ]


def test_rest_heals_clears_and_reloads_from_the_spares():
    fight = with_effect(board("rules=eldritch&loaded=1&spares=4"), 1, "jammed")
    fight = hit_points.rest(hit_points.damage(with_effect(fight, 3, "prone"), [3], 9), [1, 3])
    assert (health(fight, 3), effects_of(fight.creatures[3])) == ((24, 24), [])
    assert (loaded(fired(fight, 1)), reloading.spares_for(fight, fight.shooter)) == (4, 0)
    assert fight.log.latest(1) == ["Mara rests."]


def test_copies_inherit_no_wound_spent_round_or_jam():
    fight = with_effect(write_hp(board("rules=eldritch&loaded=1"), 1, "12"), 1, "jammed")
    fight = targeting.pick_shooter(roster.add_copies(hit_points.damage(fight, [1], 5), 1, 1), 5)
    assert (health(fight, 5), loaded(fired(fight, 1))) == ((12, 12), 6)


def test_a_creature_keeps_its_own_name_and_only_copies_are_numbered():
    fight = board()
    priest, cultist = (replace(fight.creatures[4], name=name) for name in ("Priest", "Cultist"))
    fight = roster.add(roster.add(roster.add(fight, priest), cultist, 2), cultist, 2)
    assert names(roster.add(fight, priest))[3:] == [
        "Priest", "Cultist 1", "Cultist 2", "Cultist 3", "Cultist 4", "Priest 2",
    ]  # fmt: skip


def test_the_calculators_hero_and_foe_make_way_only_while_untouched():
    jack = replace(board().creatures[3], name="Jack")
    assert names(roster.add(opened(""), jack)) == ["Foe", "Jack"]
    assert names(roster.add(opened("attack=5"), jack)) == ["Hero", "Foe", "Jack"]


def test_a_fight_holds_200_creatures():
    assert "200" in refusal(roster.add_copies, board(), 4, 197).reason


def test_a_carried_gun_is_in_hand_in_place_of_the_default():
    assert carried(weapons.carry(board(), 1, Weapon("uzi"))) == ["Uzi"]


def test_the_gun_that_a_creature_starts_a_fight_with_is_kept_though_never_fired():
    fight = entered(entered(started(board("weapon=uzi")), "weapon=barrett"), "weapon=derringer")
    assert carried(fight) == ["Uzi", "Derringer"]


def test_whether_ammunition_can_jam_belongs_to_the_gun():
    fight = fired(board("rules=eldritch&jams=no"), 19, 6)
    others = (entered(fight, "weapon=derringer"), targeting.pick_shooter(fight, 3))
    assert not fight.shooter.weapon.conditions
    assert [shot.next_shot(other).jams for other in others] == [True, True]
    assert not shot.next_shot(turn_actions.take_up(others[0], 0)).jams


@pytest.mark.parametrize("rules", RULES)
def test_a_bite_has_its_own_bonus_and_uses_no_gun_ammunition_jam_or_range(rules):
    fight = board(f"rules={rules}&attack=9&ac=15&hp=20&range=1000")
    bonus = fight.rule_set.fields["attack"].read("4")
    fight = weapons.carry(fight, 1, weapons.plain_attack(fight, "Bite", BlowDamage(d(1, 6)), bonus))
    assert (carried(fight), to_hit(fight)) == (["Bite"], [4])
    assert fired(fired(fight, 11, 6), 10).log.text().splitlines() == [
        "Hero attacks: Bite",
        "At Foe [11] +4 = 15 against AC 15: hit",
        "  1d6 [6]: 6 damage",
        "Foe: 6 damage, 14 hp left",
        "Hero attacks: Bite",
        "At Foe [10] +4 = 14 against AC 15: miss",
        "Foe: 0 damage, 14 hp left",
    ]
    assert refusal(turn_actions.reload, fight).field == "weapon"
    assert refusal(entered, fight, "loaded=1").field == "loaded"
    assert refusal(armoury.keep_gun_in_hand, fight).field == "weapon"


@pytest.mark.parametrize(
    ("rules", "faces", "hp"),
    [("d20", (20, 20, 2, 3), 15), ("eldritch", (20, 2), 18), ("suppress", (20,), 14)],
)
def test_a_plain_attack_has_the_host_games_critical(rules, faces, hp):
    assert health(fired(opened(f"rules={rules}&plain=1d6&hp=20"), *faces)) == (hp, 20)


def test_claws_turn_to_another_target_and_damage_reduction_counts():
    fight = board("plain=1d6&attack=+5/+3&hp=2&dr=2")
    turned = firing.choose(fired(fight, 15, 4), "turn:4", Loaded(12, 4))
    assert (health(turned, 2), health(turned, 4)) == ((0, 2), (7, 11))


def test_a_plain_attacks_bonus_is_not_the_guns():
    fight = entered(
        fired(opened("attack=7&range=0"), 1), f"weapon={PLAIN_ATTACK}&name=Knife&attack=2"
    )
    assert (to_hit(fight), to_hit(turn_actions.take_up(fight, 0))) == ([2], [9])


@pytest.mark.parametrize("rules", RULES)
def test_a_creature_that_drops_its_last_weapon_is_unarmed(rules):
    fight = weapons.drop(opened(f"rules={rules}&attack=3"), 1, 0)
    assert (carried(fight), to_hit(fight)) == (["Unarmed"], [3])
