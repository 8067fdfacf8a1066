"""Guns and bullets pass from one creature to another. None is made or lost on the way."""

from collections.abc import Iterable
from dataclasses import replace

from ..combat import Creature, Side, Weapon, reloading, scenarios
from ..combat.reloading import pool_key, pool_named, pool_of
from ..errors import InputError
from ..scenario import Scenario
from ..schema import Owner
from ..text import counted, listed
from . import ammunition, weapons
from .state import Fight


def guns(fight: Fight, creature: Creature) -> dict[int, Scenario]:
    """A creature's guns go by their index among its weapons."""
    carried = enumerate(creature.weapons)
    return {at: scenarios.weapon_scenario(fight, w) for at, w in carried if not w.is_plain}


def bullets(fight: Fight, creature: Creature) -> dict[str, int]:
    """Loaded and spare bullets are counted by ammunition, leaving out uncounted spares."""
    loads = [(pool_of(creature, gun), gun.loaded) for gun in guns(fight, creature).values()]
    return added_up([*creature.spares.items(), *loads])


def added_up(lots: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Each ammunition has its first spelling, and one with no bullets is left out."""
    names: dict[str, str] = {}
    totals: dict[str, int] = {}
    for pool, rounds in lots:
        name = names.setdefault(pool_key(pool), pool)
        totals[name] = totals.get(name, 0) + rounds
    return {pool: rounds for pool, rounds in totals.items() if rounds}


def has_loot(creature: Creature) -> bool:
    return any(creature.spares.values()) or not all(w.is_plain for w in creature.weapons)


def can_be_looted(creature: Creature) -> bool:
    return creature.is_down and creature.side is not Side.PARTY and has_loot(creature)


def on_the_ground(fight: Fight) -> list[int]:
    return [number for number, c in sorted(fight.creatures.items()) if can_be_looted(c)]


def hand_gun(fight: Fight, giver: int, taker: int, index: int) -> Fight:
    """A gun goes with its load, its fittings and any jam."""
    _check_another(giver, taker)
    if (gun := guns(fight, fight.creatures[giver]).get(index)) is None:
        raise InputError("weapon", "only a gun can be handed over.")
    return _told(fight, _with_gun_passed(fight, giver, taker, index), giver, taker, [_gun(gun)])


def hand_bullets(fight: Fight, giver: int, taker: int, pool: str, text: str) -> Fight:
    """Bullets come out of the giver's spares, and then out of its guns.

    Spares that are not counted never run out, but those of the fallen are not found.
    """
    _check_another(giver, taker)
    giving = fight.creatures[giver]
    rounds = ammunition.some_rounds(fight, giving, pool, text)
    if pool_named(giving, pool) in giving.spares or giving.is_down:
        giving = _giving_up(fight, giving, pool, rounds)
    taking = ammunition.receiving(fight, fight.creatures[taker], pool, rounds)
    after = fight.with_creature(giver, giving).with_creature(taker, taking)
    return _told(fight, after, giver, taker, [lot(pool, rounds)], [pool])


def take(fight: Fight, giver: int, taker: int, *, with_guns: bool) -> Fight:
    """The taker gets all of the giver's bullets, with the guns or else emptied out of them."""
    _check_another(giver, taker)
    after, things = fight, list[str]()
    if with_guns:
        for index, gun in reversed(guns(fight, fight.creatures[giver]).items()):
            after, things = _with_gun_passed(after, giver, taker, index), [_gun(gun), *things]
    lots = bullets(after, after.creatures[giver])
    for pool, rounds in lots.items():
        after = after.with_creature(giver, _giving_up(after, after.creatures[giver], pool, rounds))
        taking = ammunition.receiving(after, after.creatures[taker], pool, rounds)
        after = after.with_creature(taker, taking)
        things.append(lot(pool, rounds))
    if not things:
        raise InputError("spares", f"{fight.creatures[giver].name} has nothing to take.")
    return _told(fight, after, giver, taker, things, lots, is_taken=True)


def lot(pool: str, rounds: int) -> str:
    return f"{counted(rounds, 'bullet')} ({pool})"


def _gun(gun: Scenario) -> str:
    return f"the {gun.name} with {gun.loaded:,} loaded"


def _check_another(giver: int, taker: int) -> None:
    if giver == taker:
        raise InputError("spares", "choose another creature to take them.")


def _with_gun_passed(fight: Fight, giver: int, taker: int, index: int) -> Fight:
    giving, taking = fight.creatures[giver], fight.creatures[taker]
    weapon = _without_its_shooter(fight, giving.weapons[index])
    pool = pool_of(giving, scenarios.weapon_scenario(fight, weapon))
    is_new = pool_key(pool) not in map(pool_key, ammunition.pools(fight, taking))
    if is_new and (taking.spares or pool in giving.spares):
        # Left uncounted, the spares of a gun that was picked up would never run out.
        taking = ammunition.gaining(taking, pool, 0)
    taking = weapons.stowing(taking, weapon)
    return weapons.drop(fight, giver, index).with_creature(taker, taking)


def _without_its_shooter(fight: Fight, weapon: Weapon) -> Weapon:
    """A gun that changes hands loses any bonus that its owner had with it."""
    own = fight.rule_set.fields_of(Owner.SHOOTER)
    return replace(weapon, settings={n: v for n, v in weapon.settings.items() if n not in own})


def _giving_up(fight: Fight, creature: Creature, pool: str, rounds: int) -> Creature:
    left = rounds
    if spares := min(left, creature.spares.get(pool_named(creature, pool), 0)):
        creature, left = ammunition.gaining(creature, pool, -spares), left - spares
    for index, gun in guns(fight, creature).items():
        if pool_key(pool_of(creature, gun)) == pool_key(pool) and (out := min(left, gun.loaded)):
            lighter = reloading.with_load(creature.weapons[index], gun, gun.loaded - out)
            creature, left = creature.with_weapon(lighter, index), left - out
    if left:
        raise InputError("spares", f"{creature.name} has only {lot(pool, rounds - left)}.")
    return creature


def _told(
    before: Fight,
    after: Fight,
    giver: int,
    taker: int,
    things: list[str],
    pools: Iterable[str] = (),
    is_taken: bool = False,
) -> Fight:
    giving, taking, what = before.creatures[giver], before.creatures[taker], listed(things, "and")
    lines = [
        f"{taking.name} takes {what} from {giving.name}."
        if is_taken or giving.is_down
        else f"{giving.name} hands {taking.name} {what}."
    ]
    return after.logged(*lines, *ammunition.uncounted_note(after, after.creatures[taker], pools))
