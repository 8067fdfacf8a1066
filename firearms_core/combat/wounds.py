"""Damage and healing change hit points, and the host game says what becomes of the fallen."""

from enum import Enum

from ..scenario import Dying, dying, total
from ..schema import UnknownAC
from .happenings import Bled, Happening
from .state import C, Combat, Creature, Mark, Side

LOWEST_HIT_POINTS = -1_000_000
FATAL_FAILURES = 3
MASSIVE_DAMAGE_DC = 15


class Health(Enum):
    STANDING = "standing"
    DOWN = "down"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


def health(combat: Combat, creature: Creature) -> Health:
    """Host: only the party is ever dying, and foes just drop."""
    if not creature.is_down:
        return Health.STANDING
    hp, rule = creature.hp or 0, combat.rule_set.while_dying
    threshold = None if creature.side is Side.FOES else dead_at(combat, creature)
    if creature.mark is Mark.DEAD or (threshold is not None and hp <= threshold):
        return Health.DEAD
    if creature.mark is Mark.STABLE:
        return Health.STABLE
    is_dying = rule is Dying.SAVES or (rule is Dying.BLEEDS and hp < 0)
    return Health.DYING if is_dying and creature.side is Side.PARTY else Health.DOWN


def is_dead(combat: Combat, creature: Creature) -> bool:
    return health(combat, creature) is Health.DEAD


def is_out(combat: Combat, creature: Creature) -> bool:
    """The fallen take no more part, unless they are of the party and alive."""
    return creature.is_down and (creature.side is not Side.PARTY or is_dead(combat, creature))


def dead_at(combat: Combat, creature: Creature) -> int | None:
    rule = combat.house.get("dead_at", combat.rule_set.dead_at.default)
    if rule == dying.HALF:
        return -((creature.max_hp or 0) // 2)
    return rule if isinstance(rule, int) else None


def hurt(creature: Creature, damage: int) -> Creature:
    """Host: temporary hit points are lost first. A wound leaves nobody stable."""
    if creature.hp is None:
        return _tallied(creature, damage)
    if absorbed := min(damage, creature.in_fight.temporary_hp):
        creature = creature.changed(temporary_hp=creature.in_fight.temporary_hp - absorbed)
    if damage == absorbed:
        return creature
    return creature.changed(
        hp=max(LOWEST_HIT_POINTS, (creature.hp or 0) - damage + absorbed),
        mark=None if creature.mark is Mark.STABLE else creature.mark,
    )


def reduction(combat: Combat, creature: Creature) -> int:
    """Damage that no gun dealt has no Penetration, and so meets this DR."""
    field = combat.rule_set.fields.get("dr")
    own = creature.stat(field)[0] if field else 0
    return max(0, own + total(creature.in_fight.effects).dr)


def _tallied(creature: Creature, damage: int) -> Creature:
    """The count begins where the AC is unknown too, and goes on if that is then given."""
    taken = creature.in_fight.damage_taken
    is_counted = taken or any(isinstance(ac, UnknownAC) for ac in creature.stats.get("ac", ()))
    return creature.changed(damage_taken=taken + damage) if is_counted else creature


def is_massive(creature: Creature, damage: int) -> bool:
    """One bullet or blow calls for a save from a creature that it left standing."""
    threshold = creature.defences.mas
    return threshold is not None and damage > threshold and not creature.is_down


def healed(combat: Combat, creature: Creature, amount: int) -> Creature:
    """Healing stops at the maximum, and does nothing for the dead."""
    if creature.hp is None or creature.max_hp is None or not amount or is_dead(combat, creature):
        return creature
    start = max(0, creature.hp) if combat.rule_set.heals_from_zero else creature.hp
    return raised_to(combat, creature, min(creature.max_hp, start + amount))


def raised_to(combat: Combat, creature: Creature, hp: int) -> Creature:
    """Host: any healing stops the dying."""
    raised = creature.changed(hp=hp, mark=None, owes_death_save=False)
    return raised.changed(mark=Mark.STABLE) if health(combat, raised) is Health.DYING else raised


def revived(combat: Combat, creature: Creature) -> Creature:
    """The table says that the creature lives after all, with the fewest hit points allowed."""
    alive = creature.changed(mark=None, failed_death_saves=0)
    if alive.hp is None:
        return alive
    lowest = (dead_at(combat, alive) or 0) + 1 if is_dead(combat, alive) else alive.hp
    return raised_to(combat, alive, lowest)


def with_temporary(creature: Creature, amount: int) -> Creature:
    """Host: of two lots of temporary hit points, the higher is kept."""
    return creature.changed(temporary_hp=max(amount, creature.in_fight.temporary_hp))


def after_own_turn(combat: C, number: int) -> tuple[C, list[Happening]]:
    creature = combat.creatures[number]
    if health(combat, creature) is not Health.DYING:
        return combat, []
    if combat.rule_set.while_dying is Dying.SAVES:
        return combat.changing(number, owes_death_save=True), []
    return combat.changing(number, hp=(creature.hp or 0) - 1), [Bled(number)]


def owes_death_save(combat: Combat, creature: Creature) -> bool:
    return creature.in_fight.owes_death_save and health(combat, creature) is Health.DYING


def after_death_save(creature: Creature, has_passed: bool) -> Creature:
    """Host: three failures before a rest kill."""
    failed = min(FATAL_FAILURES, creature.failed_death_saves + (not has_passed))
    mark = Mark.DEAD if failed == FATAL_FAILURES and not has_passed else creature.mark
    return creature.changed(failed_death_saves=failed, mark=mark, owes_death_save=False)
