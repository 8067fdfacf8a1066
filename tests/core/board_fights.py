"""Encounters, and their figures from fights played through the board's own "Play its turn"."""

import random
from dataclasses import replace
from math import sqrt
from statistics import fmean, pvariance

from firearms_core.combat import Side, Weapon, places, reloading, sides, turns, wounds
from firearms_core.engine import RandomDice, finish
from firearms_core.fight import autoplay, firing, turn_passing, weapons
from firearms_core.forecasting import MOST_ROUNDS, Forecaster
from firearms_core.forecasting.reading import read_matchup
from firearms_core.schema import BlowDamage, d
from tests.core.support import with_effect


def party(name, **fields):
    return {"name": name, "side": "party", **fields}


def foe(name, **fields):
    return {"name": name, "side": "foes", **fields}


def with_combat(matchup, combat):
    return replace(matchup, combat=combat)


def carrying(matchup, number, *more):
    creature = matchup.combat.creatures[number]
    return with_combat(matchup, matchup.combat.changing(number, weapons=(*creature.weapons, *more)))


def second_weapons():
    matchup = read_matchup(
        [
            party("Ada", hp=12, ac=10, attack=6, weapon="colt-m1911a1", loaded=2, spares=0),
            foe("Thug", hp=11, ac=10, attack=5, weapon="remington-double", spares=1, place=50),
        ],
        {"rules": "eldritch"},
    )
    knife = weapons.plain_attack(matchup.combat, "Knife", BlowDamage(d(1, 6)), 5)
    matchup = carrying(matchup, 1, knife, Weapon("springfield", {"loaded": 2}, kept=True))
    return carrying(matchup, 2, Weapon("colt-detective", kept=True))


def timed_effects():
    """It is in mid-fight, with a typed range, and effects that began on the second turn."""
    matchup = read_matchup(
        [
            party("Ada", hp=16, ac=12, attack="+4/-1", weapon="glock-17", initiative=30),
            foe("Hound", hp=15, ac=13, attack=6, plain="2d6", place=40, initiative=-30),
        ],
        {},
    )
    fight = turn_passing.start_fight(matchup.combat, RandomDice(random.Random(0)))
    fight = places.with_range(turn_passing.next_turn(fight), 1, 2, 50).changing(1, temporary_hp=4)
    fight = with_effect(fight, 1, "Curse: -8 to hit for 1 round")
    fight = with_effect(fight, 2, "Ward: +6 AC, +4 damage for 2 rounds")
    return with_combat(matchup, fight)


def suppression():
    return read_matchup(
        [
            party("Ada", hp=12, ac=13, attack=6, weapon="magazine-pistol", extra=3, spares=5),
            foe("Thug", hp=7, ac=11, attack=6, weapon="revolver", dirt=True, place=6),
            foe("Hound", hp=5, ac=11, attack=6, plain="2d6", place=14),
        ],
        {"rules": "suppress", "focus": "party"},
    )


def the_kick():
    return read_matchup(
        [
            party("Ada", hp=10, attack=9, weapon="springfield", elephant=True, strength=6),
            foe("Sniper", hp=14, attack=8, weapon="springfield", scope=True, place=110),
        ],
        {"rules": "eldritch", "reload_turns": 2, "suppression": True},
    )


def surprise():
    return read_matchup(
        [
            party("Ada", hp=11, ac=16, attack=5, weapon="colt-m1911a1"),
            foe("Thug", hp=5, attack=2, weapon="colt-detective"),
            foe("Dog", hp=4, attack=2, plain="1d6", place=30),
        ],
        {"rules": "eldritch", "surprise": "party"},
    )


ENCOUNTERS = (second_weapons, timed_effects, suppression, the_kick, surprise)


def played_on_the_board(matchup, dice):
    """Gives the figures of one fight. A target hits the dirt if it was given `dirt`."""
    set_up = (
        turns.surprised(matchup.combat, matchup.surprise) if matchup.surprise else matchup.combat
    )
    start = fight = turn_passing.start_fight(set_up, dice)
    fallen_at = {}
    while not sides.winner(fight) and fight.round < start.round + MOST_ROUNDS:
        fight = autoplay.play_turn(fight, dice, gangs_up=fight.shooter.side in matchup.focus)
        while fight.playing:
            is_dirt = fight.creatures[fight.targets[0]].in_fight.stats.get("dirt")
            fight = firing.choose(fight, "dirt" if is_dirt else "stand", dice)
            fight = autoplay.carry_on(fight, dice)
        # The dying bleed on the board, and a forecast counts only what the attack did.
        fallen_at = {n: c.hp for n, c in fight.creatures.items() if c.is_down} | fallen_at
    figures = {
        "p_win": sides.winner(fight) is Side.PARTY,
        "mean_rounds": min(MOST_ROUNDS, fight.round - start.round + 1),
    }
    for number, creature in fight.creatures.items():
        figures[number, "p_down"] = creature.is_down
        figures[number, "mean_hp"] = max(0, creature.hp)
        if (threshold := wounds.dead_at(fight, creature)) is not None:
            figures[number, "p_dead"] = fallen_at.get(number, 1) <= threshold
        had = reloading.supplies(start, start.creatures[number])
        if all(spares is not None for _, spares in had):
            left = reloading.supplies(fight, creature)[: len(had)]
            figures[number, "mean_bullets"] = sum(map(sum, had)) - sum(map(sum, left))
    return figures


def disagreements(matchup, fights):
    """Gives, for each figure, how many standard errors the forecast is from the board's."""
    dice = RandomDice(random.Random(1))
    samples = [played_on_the_board(matchup, dice) for _ in range(fights)]
    forecast = finish(Forecaster(matchup).figures(20 * fights))
    creatures, errors = {each.number: each for each in forecast.creatures}, {}
    for key in samples[0]:
        values = [float(sample[key]) for sample in samples]
        ours = (
            getattr(forecast, key) if isinstance(key, str) else getattr(creatures[key[0]], key[1])
        )
        error = sqrt(pvariance(values) * 1.05 / fights) + 1 / fights
        errors[key] = abs(ours - fmean(values)) / error
    return errors
