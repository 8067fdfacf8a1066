"""A roll is played from its answers so far, until it is over or needs another."""

from collections.abc import Iterator
from dataclasses import replace

from ..combat import AttackAction, Creature, Side, effects, places, scenarios, sides, turns, wounds
from ..engine import (
    DiceSource,
    FollowUp,
    LogLine,
    Plan,
    Role,
    Roll,
    ShotRoll,
    Stance,
    Stoppage,
    p_fail,
    roll_plan,
    tell_check,
    tell_shot,
)
from ..errors import InputError
from ..scenario import Scenario
from ..text import counted, listed, percent
from . import (
    advised,
    ammunition,
    assists,
    calculator,
    conditions,
    narration,
    shot,
    targeting,
    turn_passing,
)
from .answering import Answering, no_such_choice
from .dice_entry import Question
from .state import Answer, Fight

TURN_TO = "turn:"
ADVICE = "advice"
MOST_OFFERED = 4


class Playback(Answering):
    """It is the dice and the referee in one, and keeps the fight up to date between shots."""

    def __init__(
        self, fight: Fight, source: DiceSource | None, adviser: advised.Adviser | None = None
    ) -> None:
        super().__init__(fight, source)
        is_advised_again = f"{ADVICE} 0" in self.kept.answers
        self.adviser = None if is_advised_again else adviser
        self.is_advised = is_advised_again or any(map(advised.is_advice, self.answers[:1]))
        self.form = shot.form_scenario(fight)
        self.made = shot.attacks_made(fight, self.form)
        self.rounds = 0
        self.damage: dict[int, int] = {}
        self.just_dropped: set[int] = set()

    def play(self) -> Fight:
        if self.is_advised:
            self._play_advised()
        else:
            self._fire(shot.next_shot(self.fight, self.form), shot.target_ids(self.fight))
        self.told += self._totals()
        done = replace(self.fight, answers=None, last_roll=tuple(self.told), overrules_assist=False)
        done = replace(done, amendment=None, record=self.record).logged(*map(str, self.told))
        is_one_by_one = done.shooter.action is AttackAction.ONE_BY_ONE
        if is_one_by_one and turns.attacks_left(done, done.shooter_id):
            return done if done.has_board else calculator.facing_the_next(done)
        return turn_passing.after_action(done)

    def _play_advised(self) -> None:
        number = self.fight.shooter_id
        while attack := self._advice():
            whole = shot.form_scenario(self.fight, attack.targets)
            one = scenarios.some_attacks(whole, slice(self.made, self.made + 1))
            self._fire(scenarios.with_values(one, attack.tactics), attack.targets)
            if self.fight.playing:
                # The tactics make each attack as a roll of its own.
                return
            if not turns.attacks_left(self.fight, number):
                break
        # The advice was for the whole turn, so attacks that it kept back are gone.
        self.fight = self.fight.changing(number, attacks_made=self.form.attack_count, settled={})

    def _advice(self) -> advised.AdvisedAttack | None:
        if self.adviser and self._lacks(ADVICE):
            self.answers.append(advised.as_answer(self.fight, self.adviser(self.fight)))
        asked = Question("The advice has no further attack.", choices=((advised.STOP, "Stop"),))
        if self.start.amendment and self._lacks(ADVICE):
            return None
        attack = advised.from_answer(self.fight, self._next(asked, ADVICE))
        # An amendment may have dropped the foe that this attack was meant for.
        is_spare = attack and self.start.amendment and attack.targets[0] in self.just_dropped
        return None if is_spare else attack

    def _fire(self, scenario: Scenario, targets: tuple[int, ...]) -> None:
        self.scenario, self.targets, self.first_target = scenario, targets, targets[0]
        self.told.append(self._opening())
        self.just_dropped.clear()
        assisted = assists.waiting(self.fight, targets)
        roll = self._roll(scenario.plan)
        self.rounds += roll.rounds
        self.fight = assists.used_up(ammunition.spend(self.fight, roll.rounds), assisted)
        self.fight = self.fight.with_shooter(self._shooter_after(roll))
        for check in roll.checks:
            number = self._number(check.follow_up)
            self.told += tell_check(check, self.fight.creatures[number].name)
            for condition in check.conditions:
                self.fight = conditions.by_rule(self.fight, number, condition)

    def _roll(self, plan: Plan) -> Roll:
        return roll_plan(plan, self, self)

    def _stoppage(self, roll: Roll) -> Stoppage | None:
        return roll.stoppage

    def _opening(self) -> LogLine:
        scenario, name = self.scenario, self.fight.shooter.name
        ways = listed(dict.fromkeys(each.label.lower() for each in scenario.plan.attacks), "and")
        if self.told:
            return LogLine(f"Then {ways}")
        if scenario.is_plain:
            blows = dict.fromkeys(each.label for each in scenario.plan.attacks)
            return LogLine(f"{name} attacks: {listed(blows, 'and')}")
        return LogLine(f"{name} fires the {scenario.name}: {ways}")

    def after_shot(self, rolled: ShotRoll) -> None:
        number = self.targets[rolled.shot.target]
        target = self.fight.creatures[number]
        self.told += tell_shot(rolled, target.name)
        self.damage[number] = self.damage.get(number, 0) + rolled.damage
        hurt = wounds.hurt(target, rolled.damage)
        self.fight = self.fight.with_creature(number, hurt)
        reminders = narration.massive_damage(hurt, (bullet.dealt for bullet in rolled.bullets))
        self.told += (LogLine(reminder, tone="alarm") for reminder in reminders)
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
        self.made += 1
        label = plan.attacks[number].label
        if self.scenario.is_plain and number and label != plan.attacks[number - 1].label:
            self.told.append(LogLine(f"Then {label}"))
        return plan

    def stance(self, follow_up: FollowUp) -> Stance | None:
        creature = self.fight.creatures[self._number(follow_up)]
        if creature.is_down and follow_up.role is Role.TARGET:
            return None
        if not follow_up.choices or (self.fight.playing and creature.side is not Side.PARTY):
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
        for other in sides.opponents(fight, fight.shooter_id)[:MOST_OFFERED]:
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
        turned = scenarios.attack_scenario(fight, fight.shooter_id, shot.target_ids(fight))
        turned = turned.with_values(self.form.tactics())
        plan = shot.cut_to_next_roll(fight, turned).plan
        return fight, replace(plan, follow_ups=self.scenario.plan.follow_ups)

    def _shooter_after(self, roll: Roll) -> Creature:
        shooter = effects.after_shot(self.fight.shooter)
        if stoppage := self._stoppage(roll):
            stopped = replace(shooter.weapon, conditions=frozenset({stoppage.condition}))
            shooter = shooter.with_weapon(stopped)
        has_more = self.made < scenarios.attacks_each_turn(self.fight, shooter)
        settled = self.scenario.later_in_action() if has_more else {}
        shooter = shooter.changed(keeps_target=self.fight.round > 0)
        return shooter.changed(has_acted=True, attacks_made=self.made, settled=settled)

    def _totals(self) -> Iterator[LogLine]:
        for number, damage in self.damage.items():
            target = self.fight.creatures[number]
            health = "" if target.hp is None else f", {narration.health(self.fight, target)}"
            if target.hp is None and target.in_fight.damage_taken > damage:
                health = f", {target.in_fight.damage_taken} in all"
            yield LogLine(target.name, outcome=f"{damage} damage{health}", tone="total")
        if self.rounds:
            left = self.form.loaded - self.rounds
            yield LogLine(f"{counted(self.rounds, 'bullet')} fired, {left:,} left", tone="total")
            for note in ammunition.first_shot_note(self.start):
                yield LogLine(note, tone="total")
