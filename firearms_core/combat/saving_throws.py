"""A creature makes these saves outside an attack: against a blast, an effect or death."""

from ..engine import Check, Term
from . import scenarios
from .state import Combat, Creature

KINDS = {"ref": "Reflex", "fort": "Fortitude", "will": "Will"}
DEATH_SAVE_NEEDED = 10


def check(combat: Combat, creature: Creature, needed: int, kind: str = "") -> Check:
    """A creature that has no bonus of this kind uses the rule set's one for all, if it has one."""
    own = getattr(creature.defences, kind) if kind else None
    if own is None and (general := scenarios.house_scenario(combat).live_fields.get("save")):
        own = creature.stat(general)
    helps = (
        Term(e.name, e.modifiers.saves) for e in creature.in_fight.effects if e.modifiers.saves
    )
    label = f"{KINDS[kind]} save" if kind else "save"
    return Check(label, needed, (Term(label, own or 0), *helps))


def passes(combat: Combat, save: Check, natural: int) -> bool:
    if combat.rule_set.saves_have_naturals and natural in (1, 20):
        return natural == 20
    return save.passes(natural)
