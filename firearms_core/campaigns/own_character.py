"""A player's own character is the shooter of a calculator that has no board."""

from dataclasses import replace

from ..combat import Creature, Side, new_creature, sides
from ..errors import InputError
from ..fight import FOE, HERO, Fight, hit_points, roster, targeting, weapons
from ..schema import UnknownAC
from .campaign import Campaign


def candidates(fight: Fight) -> dict[int, Creature]:
    """The calculator's Hero must be named first."""
    everybody = fight.creatures.items()
    return {n: c for n, c in everybody if c.side is Side.PARTY and c.name != HERO}


def taken(campaign: Campaign, number: int) -> Campaign:
    """A player is not told the foe's AC, so one that nobody has given becomes unknown."""
    fight = campaign.fight
    if fight.round:
        raise InputError("fight", "end the fight on the board first.")
    fight = targeting.pick_shooter(fight, number)
    if not sides.opponents(fight, number):
        foe = fight.next_id
        fight = roster.admit(fight, [new_creature(fight, FOE, Side.FOES)])
        fight = fight.changing(number, targets=(foe,))
    ac = fight.rule_set.ac
    for target in fight.targets:
        creature = fight.creatures[target]
        if creature.name == FOE and ac.name not in creature.stats:
            fight = fight.with_creature(target, creature.with_stat(ac, (UnknownAC(),)))
    fight = replace(fight, has_board=False, begun=True)
    return replace(campaign.with_fight(fight), own_character=number)


def named(campaign: Campaign, name: str, maximum: int | None) -> Campaign:
    """The calculator's shooter becomes the player's own, with the gun in its hand."""
    fight, number = campaign.fight, campaign.fight.shooter_id
    if fight.creature(number).side is not Side.PARTY:
        raise InputError("name", "the shooter is not of the party. Pick one who is.")
    fight = roster.rename(fight, number, name)
    fight = fight.with_shooter(weapons.keeping(fight.shooter))
    if maximum:
        fight = hit_points.set_maximum(fight, number, maximum)
    return taken(campaign.with_fight(fight), number)
