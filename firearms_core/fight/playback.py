"""Plays a roll from its answers so far, until it is over or needs another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..engine import (
    DiceSource,
    FollowUp,
    LogLine,
    Plan,
    Referee,
    Role,
    Roll,
    ShotRoll,
    Stance,
    p_fail,
    roll_plan,
    tell_check,
    tell_shot,
)
from ..errors import InputError
from ..scenario import Ends
from ..schema import Dice
from ..text import counted, listed, percent
from . import ammunition, assists, places, shot, targeting, turns, wounds
from .dice_entry import read_faces
from .state import Action, Answer, Creature, Fight

TURN_TO = "turn:"
MOST_OFFERED = 4


@dataclass(frozen=True)
class Question:
    """Asks for `dice`, or for one of `choices` (answer, label). `told` is the roll so far."""

    prompt: str
    dice: Dice | None = None
    choices: tuple[tuple[str, str], ...] = ()
    told: tuple[LogLine, ...] = ()


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


def no_such_choice() -> InputError:
    return InputError("roll", "that is not one of the choices.")


class Playback(Referee):
    """Dice and referee in one: recorded answers first, then fresh dice or a pause."""

    def __init__(self, fight: Fight, source: DiceSource | None) -> None:
        self.start = self.fight = fight
        self.source = source
        self.form = shot.form_scenario(fight)
        self.scenario = shot.next_shot(fight, self.form)
        self.targets = shot.target_ids(fight)
        self.assisted = shot.waiting_assist(fight)
        self.answers = list(fight.answers or ())
        self.used = self.attacks = 0
        self.told: list[LogLine] = []
        self.damage: dict[int, int] = {}
        self.just_dropped: set[int] = set()

    def play(self) -> Fight:
        scenario, name = self.scenario, self.fight.shooter.name
        ways = listed(
            dict.fromkeys(attack.label.lower() for attack in scenario.plan.attacks), "and"
        )
        opening = f"{name} fires the {scenario.name}: {ways}"
        self.told.append(
            LogLine(f"{name} attacks: {scenario.name}" if scenario.is_plain else opening)
        )
        return self._conclude(roll_plan(scenario.plan, self, self))

    def throw(self, dice: Dice, purpose: str) -> tuple[int, ...]:
        if self.source and self.used == len(self.answers):
            self.answers.append(self.source.throw(dice, purpose))
        answer = self._next(Question(purpose, dice))
        return read_faces(dice, answer if isinstance(answer, str) else " ".join(map(str, answer)))

    def after_shot(self, rolled: ShotRoll) -> None:
        number = self.targets[rolled.shot.target]
        target = self.fight.creatures[number]
        self.told += tell_shot(rolled, target.name)
        self.damage[number] = self.damage.get(number, 0) + rolled.damage
        hurt = wounds.hurt(target, rolled.damage)
        self.fight = self.fight.with_creature(number, hurt)
        if hurt.is_down and not target.is_down:
            self.just_dropped.add(number)

    def before_attack(self, plan: Plan, number: int) -> Plan | None:
        while fallen := self.just_dropped & {
            self.targets[s.target] for s in plan.attacks[number].shots
        }:
            first = min(fallen, key=self.targets.index)
            self.just_dropped.remove(first)
            choice = self._next(self._after_a_drop(first, plan, number))
            if choice == "stop":
                return None
            if choice != "fire":
                self.fight, plan = self._turned(first, choice)
                self.targets = shot.target_ids(self.fight)
        self.attacks += 1
        return plan

    def stance(self, follow_up: FollowUp) -> Stance | None:
        creature = self.fight.creatures[self._number(follow_up)]
        if creature.is_down and follow_up.role is Role.TARGET:
            return None
        if not follow_up.choices:
            return follow_up.stance
        stances: dict[Answer, Stance] = {stance.answer: stance for stance in follow_up.choices}
        failure = listed(follow_up.failures)
        choices = tuple(
            (stance.answer, f"{stance.label}: {percent(p_fail(stance.check))} {failure}")
            for stance in follow_up.choices
        )
        answer = self._next(Question(f"{creature.name} {follow_up.question}", choices=choices))
        if answer not in stances:
            raise no_such_choice()
        return stances[answer]

    def _number(self, follow_up: FollowUp) -> int:
        is_shooters = follow_up.role is Role.SHOOTER
        return self.start.shooter_id if is_shooters else self.start.shooter.targets[0]

    def _after_a_drop(self, fallen: int, plan: Plan, number: int) -> Question:
        fight, left = self.fight, plan.attacks[number:]
        rounds = sum(attack.rounds for attack in left)
        stop = f"Stop and keep {counted(rounds, 'bullet')}" if rounds else "Stop"
        return Question(
            f"{fight.creatures[fallen].name} is down, with {counted(len(left), 'attack')} left.",
            choices=(*self._turns_from(fallen), ("stop", stop), ("fire", "Keep attacking it")),
        )

    def _turns_from(self, fallen: int) -> Iterator[tuple[str, str]]:
        fight = self.fight
        for other in targeting.others_to_turn_to(fight)[:MOST_OFFERED]:
            try:
                self._turned(fallen, f"{TURN_TO}{other}")
            except InputError:
                continue
            length = self.scenario.spoken(places.range_between(fight, fight.shooter_id, other))
            yield f"{TURN_TO}{other}", f"Turn to {fight.creatures[other].name}, {length}"

    def _turned(self, fallen: int, choice: Answer) -> tuple[Fight, Plan]:
        """The new target has its own range and cover. The way of firing stays as declared."""
        numbers = {f"{TURN_TO}{n}": n for n in self.fight.creatures if n != self.fight.shooter_id}
        if not isinstance(choice, str) or choice not in numbers:
            raise no_such_choice()
        fight = targeting.turn_to(self.fight, fallen, numbers[choice])
        turned = shot.against(fight, shot.target_ids(fight)).with_values(self.form.tactics())
        plan = shot.declared(fight, turned).plan
        return fight, replace(plan, follow_ups=self.scenario.plan.follow_ups)

    def _next(self, asked: Question) -> Answer:
        if self.used == len(self.answers):
            raise Unanswered(replace(asked, told=tuple(self.told)))
        self.used += 1
        return self.answers[self.used - 1]

    def _conclude(self, roll: Roll) -> Fight:
        fight = assists.used_up(ammunition.spend(self.fight, roll.rounds), self.assisted)
        fight = fight.with_shooter(self._shooter_after(fight, roll))
        for check in roll.checks:
            number = self._number(check.follow_up)
            self.told += tell_check(check, fight.creatures[number].name)
            for condition in check.conditions:
                fight = turns.with_condition(fight, number, condition)
        self.told += self._totals(fight, roll.rounds)
        done = replace(fight, answers=None, last_roll=tuple(self.told), overrules_assist=False)
        return done.logged(*map(str, self.told))

    def _shooter_after(self, fight: Fight, roll: Roll) -> Creature:
        conditions = self.scenario.conditions().values()
        shooter = fight.shooter.without_conditions(
            condition.name for condition in conditions if condition.ends is Ends.WITH_THE_SHOT
        )
        if roll.stoppage:
            stopped = replace(shooter.weapon, conditions=frozenset({roll.stoppage.condition}))
            shooter = shooter.with_weapon(stopped)
        made = shot.attacks_made(self.start, self.form) + self.attacks
        # Without turns, nothing would ever end a full attack that was cut short.
        is_tracked = fight.round or shooter.action is Action.ONE_BY_ONE
        if self.assisted and is_tracked and made < self.form.attack_count:
            # The attacks left are fired as the assist had this one fired, though it is now used up.
            shooter = replace(shooter, stats={**shooter.stats, **self.assisted.sets})
        return replace(shooter, attacks_made=made if is_tracked else 0)

    def _totals(self, fight: Fight, rounds: int) -> Iterator[LogLine]:
        for number, damage in self.damage.items():
            target = fight.creatures[number]
            health = "" if target.hp is None else f", {wounds.health(target)}"
            yield LogLine(target.name, outcome=f"{damage} damage{health}", tone="total")
        if rounds:
            left = self.scenario.loaded - rounds
            yield LogLine(f"{counted(rounds, 'bullet')} fired, {left:,} left", tone="total")
            for note in ammunition.first_shot_note(self.start):
                yield LogLine(note, tone="total")
