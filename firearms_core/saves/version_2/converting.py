"""A creature or a fight of version 2 is given today's shape."""

from collections.abc import Mapping
from dataclasses import fields, replace

from ...combat import Creature, InFight, Side, WaitingRounds, scenarios, turns
from ...fight import Fight, calculator, shot
from ...scenario import FOES, Effect, Ends, Scenario
from ..checks import require
from .schema import CreatureV2, FightV2


def converted_creature(
    rules: Scenario, old: CreatureV2, assists: tuple[WaitingRounds, ...] = ()
) -> Creature:
    passing = {name for name, field in rules.fields.items() if field.for_one_fight}
    transient = {name for name, field in rules.fields.items() if field.transient}
    in_fight = InFight(
        old.place,
        {name: value for name, value in old.stats.items() if name in passing},
        old.targets[: old.narrowed_to],
        tuple(_effect(rules, name, left) for name, left in old.conditions.items()),
        assists,
        old.initiative,
        busy=old.busy,
        has_acted=old.attacks_made > 0,
        attacks_made=old.attacks_made,
        settled={name: value for name, value in old.stats.items() if name in transient},
    )
    stats = {name: value for name, value in old.stats.items() if name not in passing | transient}
    return Creature(
        old.name, old.side, old.weapons, old.held, old.hp, old.max_hp, stats, old.spares,
        old.initiative_bonus, old.action, in_fight=in_fight,
    )  # fmt: skip


class FightConverter:
    """The steps of Undo share most of their creatures, which stay shared."""

    def __init__(self) -> None:
        self._made: dict[object, tuple[CreatureV2, Creature]] = {}

    def fight(self, old: FightV2) -> Fight:
        same = {each.name for each in fields(FightV2)} - {"creatures", "foe_count"}
        fight = Fight(**{name: getattr(old, name) for name in same})
        offered = old.order[: old.order.index(old.turn) + 1] if old.round else ()
        creatures = self.creatures(old, old.creatures)
        fight = replace(fight, creatures=creatures, offered=frozenset(offered))
        for number, creature in creatures.items():
            if creature.in_fight.attacks_made:
                fight = _with_attacks_made(fight, number)
        count = FOES.read(old.foe_count) or 0
        if fight.targets and not fight.has_board and count > len(calculator.foes(fight)):
            fight = calculator.with_foe_count(fight, count).changing(
                fight.shooter_id, targets=fight.targets
            )
        return fight

    def creatures(self, old: FightV2, everyone: Mapping[int, CreatureV2]) -> dict[int, Creature]:
        rules, converted = scenarios.house_scenario(Fight(old.rules, old.house)), {}
        for number, creature in everyone.items():
            assists = tuple(
                WaitingRounds(helper, everyone[helper].side if helper else _served(old, number), n)
                for helper, n in creature.assists.items()
            )
            if (key := (id(creature), assists)) not in self._made:
                self._made[key] = creature, converted_creature(rules, creature, assists)
            converted[number] = self._made[key][1]
        return converted


def _effect(rules: Scenario, name: str, turns_left: int | None) -> Effect:
    known = rules.conditions().get(name)
    if turns_left is None:
        return Effect(name, ends=Ends.WITH_THE_FIGHT if known else Ends.BY_HAND)
    require(turns_left >= 0, "a condition has a count below 0.")
    is_for_a_shot = known and known.ends is Ends.WITH_THE_SHOT
    return Effect(
        name, ends=Ends.WITH_THE_SHOT if is_for_a_shot else Ends.WITH_THE_TURN, left=turns_left
    )


def _served(old: FightV2, target: int) -> Side:
    """Typed aid goes to the side that is firing at its target, or else to its opponents."""
    shooter, creature = old.creatures.get(old.shooter_id), old.creatures.get(target)
    if shooter and target in shooter.targets:
        return shooter.side
    return Side.FOES if creature and creature.side is Side.PARTY else Side.PARTY


def _with_attacks_made(fight: Fight, number: int) -> Fight:
    """A count was kept until the creature's next turn began, and what it settled was not kept."""
    creature = fight.creatures[number]
    is_acting = number in (fight.turn, fight.shooter_id)
    if is_acting and turns.attacks_left(fight, number):
        settled = shot.form_scenario(replace(fight, shooter_id=number)).later_in_action()
        return fight.changing(number, settled=settled)
    if is_acting and fight.round:
        return fight
    return fight.with_creature(number, creature.between_turns(creature.in_fight.busy))
