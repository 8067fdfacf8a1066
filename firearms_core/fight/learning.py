"""A player finds things out about a foe whose figures the game master keeps back."""

from ..combat import Combat, Creature
from ..scenario import UNAWARE
from ..schema import AC, UnknownAC, bounds_of, settled_ac
from .state import Fight


def own_ac(combat: Combat, creature: Creature) -> AC:
    ac: AC = creature.stat(combat.rule_set.ac)[0]
    return ac


def is_ac_unknown(combat: Combat, creature: Creature) -> bool:
    return isinstance(settled_ac(own_ac(combat, creature)), UnknownAC)


def narrowed(fight: Fight, number: int, before: UnknownAC, after: UnknownAC) -> Fight:
    """Both bounds count the foe's effects, so its own AC moves only by their difference."""
    creature = fight.creatures[number]
    own = bounds_of(own_ac(fight, creature))
    learnt = UnknownAC(own.least + after.least - before.least, own.most + after.most - before.most)
    return fight.with_creature(number, creature.with_stat(fight.rule_set.ac, (learnt,)))


def is_caught_off_guard(fight: Fight, creature: Creature) -> bool:
    """The creature's unknown AC is for now lower, by an amount that is unknown too."""
    is_flat_footed = fight.rule_set.has_flat_footed_ac and creature.has(UNAWARE.name)
    return is_flat_footed and isinstance(own_ac(fight, creature), UnknownAC)


def damage_so_far(creature: Creature) -> int:
    """The count is not needed once the creature's hit points have been given."""
    return creature.in_fight.damage_taken if creature.hp is None else 0


def is_known_of(fight: Fight, creature: Creature) -> bool:
    """There is something for `new_foe` to forget."""
    ac = own_ac(fight, creature)
    return damage_so_far(creature) > 0 or (isinstance(ac, UnknownAC) and not ac.is_blank)


def new_foe(fight: Fight, number: int) -> Fight:
    """Without a board it is another creature, so the last one's wounds and effects go too."""
    creature = fight.creatures[number].changed(damage_taken=0)
    if not fight.has_board:
        creature = creature.changed(hp=creature.max_hp).as_set_up()
    if isinstance(own_ac(fight, creature), UnknownAC):
        creature = creature.with_stat(fight.rule_set.ac, (UnknownAC(),))
    return fight.with_creature(number, creature).logged(f"{creature.name} is a new foe.")
