"""Suppressive fire and Aid Another follow "Firing to Suppress", a post for a 4e campaign."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from ..engine import Check, FollowUp, Role, Stance, Term, p_fail
from ..errors import InputError
from ..scenario import (
    BONUS,
    PRONE,
    ROUNDS_TRIMMINGS,
    Assist,
    Attacks,
    Chance,
    Condition,
    Ends,
    Option,
    Scenario,
    common_fields,
    house_rule,
    one_of,
)
from ..schema import (
    FEET_PER_SQUARE,
    SQUARES,
    Distance,
    Field,
    Flag,
    Owner,
    Place,
    Several,
    Whole,
)
from ..text import counted

COMBAT_ADVANTAGE = 2
WHILE_PRONE = -2
PARTIAL_CONCEALMENT = -2
CONCEALMENT_SQUARES = 5

SUPPRESSED = Condition("suppressed", Ends.WITH_THE_TURN, halves_speed=True)
# An aided ally suppresses without the penalty, so by default it adds no rounds of its own.
AID_ANOTHER = Assist("Aid Another", noun="aid", doing="aiding", field="aid", sets={"extra": 0})

_TOPIC = "Suppression"
_ROUNDS = Whole(0, trimmings=ROUNDS_TRIMMINGS)
_SPEED = Distance(most=100, unit=SQUARES)


class Suppression(Scenario):
    # fmt: off
    magazine: Field[bool] = Field(
        "Has a magazine", Flag(), Owner.GUN_TYPE, Place.GUN,
        "Only a gun with one can fire to suppress.", default=False, headers=("mag",))
    extra: Field[int] = Field(
        "Extra bullets", _ROUNDS, Owner.SHOOTER, Place.SHOT,
        "Fired to suppress: each is -1 on the target's save. 0 is a plain attack.",
        default=lambda gun: gun.usual_extra(), applies=lambda gun: gun.magazine,
        most=lambda gun: gun.most_extra(), tactic=True)
    extra_fired: Field[bool] = Field(
        "Extra bullets already fired", Flag(), Owner.SHOOTER, Place.MORE,
        "An earlier attack of this action fired to suppress, so this one takes the penalty too.",
        default=False, applies=lambda shot: shot.extra_fired, transient=True)
    shooter_prone: Field[bool] = Field(
        "Shooter prone", Flag(), Owner.SHOOTER, Place.SHOOTER, f"{WHILE_PRONE} to hit.",
        default=False, condition=PRONE.name, any_attack=True)
    shooter_suppressed: Field[bool] = Field(
        "Shooter suppressed", Flag(), Owner.SHOOTER, Place.SHOOTER,
        f"{PARTIAL_CONCEALMENT} to hit at {CONCEALMENT_SQUARES} squares or more.",
        live_help=lambda shot: f"{PARTIAL_CONCEALMENT} to hit at {shot.concealed_from} or more.",
        default=False, condition=SUPPRESSED.name)
    save: Field[int] = Field(
        "Save bonus", BONUS, Owner.TARGET, Place.TARGET,
        "The target's bonus to saving throws.", default=0)
    target_prone: Field[tuple[bool, ...]] = Field(
        "Target prone", Several(Flag(), "targets"), Owner.TARGET, Place.TARGET,
        f"{WHILE_PRONE} to hit it, unless it is adjacent.",
        default=(False,), condition=PRONE.name, per_target=True)
    target_suppressed: Field[tuple[bool, ...]] = Field(
        "Target suppressed", Several(Flag(), "targets"), Owner.TARGET, Place.TARGET,
        f"It grants combat advantage: +{COMBAT_ADVANTAGE} to hit it.",
        default=(False,), condition=SUPPRESSED.name, per_target=True)
    dirt: Field[bool] = Field(
        "Hits the dirt", Flag(), Owner.TARGET, Place.TARGET,
        "The target drops prone as it saves.", default=False,
        applies=lambda shot: shot.rounds_to_suppress() > 0 and not shot.target_prone[0],
        for_one_fight=True)
    aid: Field[int] = Field(
        "Allies' aid bullets", _ROUNDS, Owner.TARGET, Place.MORE,
        "All that allies fired at it with Aid Another.", default=0, transient=True)
    speed = replace(common_fields.SPEED, label="Target speed", help="Halved while suppressed.")
    suppress_penalty: Field[int] = house_rule(
        "Penalty for firing to suppress", Whole(0), 2, "Taken off each roll to hit.", topic=_TOPIC)
    dirt_bonus: Field[int] = house_rule(
        "Save bonus in the dirt", BONUS, 5, "For a target that drops prone, or is prone.",
        topic=_TOPIC)
    save_needed: Field[int] = house_rule(
        "Save needed", Whole(), 10, "The total that resists suppression.", topic=_TOPIC)
    # fmt: on

    def suppresses(self) -> bool:
        """The mechanic is in force."""
        return True

    def usual_extra(self) -> int:
        return int(self.magazine and self.loaded >= 2)

    def most_extra(self) -> int:
        return min(self.capacity - 1, _ROUNDS.most) if self.magazine else 0

    def rounds_to_suppress(self) -> int:
        return self.extra + self.aid if self.suppresses() and not self.is_plain else 0

    @property
    def concealed_from(self) -> str:
        return _SPEED.spoken(CONCEALMENT_SQUARES, self.unit)

    def conditions(self) -> dict[str, Condition]:
        own = {SUPPRESSED.name: SUPPRESSED} if self.suppresses() else {}
        return own | super().conditions()

    def assist(self) -> Assist | None:
        return AID_ANOTHER if self.suppresses() else super().assist()

    def check_action(self) -> None:
        if self.rounds_to_suppress():
            if self.extra and not self.magazine:
                raise InputError(
                    "extra",
                    "a gun without a magazine cannot fire to suppress. Give 0, or Aid Another.",
                )
            if self.target_count > 1:
                raise InputError(
                    "extra" if self.extra else "aid",
                    "only one target can be suppressed. Give 0, or fire at one target.",
                )
        super().check_action()

    def grants_advantage(self, target: int) -> bool:
        return one_of(self.target_suppressed, target)

    def situation(self, target: int) -> Iterator[Term]:
        if self.suppresses():
            squares = Fraction(self.feet(target)) / FEET_PER_SQUARE
            if (self.extra or self.extra_fired) and not self.is_plain:
                mark = self.mark("suppress_penalty")
                yield Term("firing to suppress", -self.suppress_penalty, mark)
            if self.grants_advantage(target):
                yield Term("combat advantage", COMBAT_ADVANTAGE)
            if one_of(self.target_prone, target) and squares > 1:
                yield Term("target prone", WHILE_PRONE)
            if self.shooter_prone:
                yield Term("shooter prone", WHILE_PRONE)
            if self.shooter_suppressed and squares >= CONCEALMENT_SQUARES:
                yield Term("partial concealment", PARTIAL_CONCEALMENT)
        yield from super().situation(target)

    def adjusted(self, attacks: Attacks) -> Attacks:
        """The extra rounds are fired once, with the first attack, and always miss."""
        if self.suppresses() and self.extra:
            first, *rest = attacks
            label = self.label_with_extra(first.label, self.extra)
            attacks = (replace(first, label=label, rounds=first.rounds + self.extra), *rest)
        return super().adjusted(attacks)

    def later_in_action(self) -> Mapping[str, object]:
        if not self.suppresses() or self.is_plain:
            return super().later_in_action()
        # Extra rounds go with the first attack alone, but their penalty is on every roll.
        is_fired = bool(self.extra or self.extra_fired)
        return {**super().later_in_action(), "extra": 0, "extra_fired": is_fired}

    def label_with_extra(self, label: str, extra: int) -> str:
        return counted(extra, f"extra {self.round_name}")

    def options(self) -> Iterator[Option]:
        """Each way comes with no extra rounds, and then the present way with each number."""
        ways = list(super().options())
        if not self.suppresses():
            yield from ways
            return
        for way in ways:
            yield replace(way, changes={**way.changes, "extra": 0})
        present = next((way for way in ways if self.with_values(way.changes) == self), ways[0])
        for extra in range(1, self.most_extra() + 1):
            label = self.label_with_extra(present.label, extra)
            changes = {**present.changes, "extra": extra}
            phrase = f"firing {label}" if label[0].isdigit() else label
            yield Option(label, changes, phrase=phrase.lower(), for_effect=True)

    def follow_ups(self) -> Iterator[FollowUp]:
        yield from super().follow_ups()
        if save := self._save():
            yield save

    def chances(self) -> Iterator[Chance]:
        yield from super().chances()
        if not self.suppresses():
            return
        save = self._save()
        chance = p_fail(save.stance.check) if save else Fraction(0)
        yield Chance(
            "p_suppressed", "to suppress", chance, "Suppress", "suppress", can_arise=bool(save)
        )
        for stance in save.stances if save else ():
            name, label, proviso = _VARIANTS[stance.answer]
            chance = p_fail(stance.check)
            yield Chance(name, label, chance, variant_of="p_suppressed", proviso=proviso)

    def notes(self) -> Iterator[str]:
        yield from super().notes()
        if not self.suppresses():
            return
        is_due = self.rounds_to_suppress() > 0
        if is_due:
            yield "Extra and aid bullets always miss. The target saves, hit or miss."
        if is_due or any(self.target_suppressed):
            speed, halved = (_SPEED.spoken(n, self.unit) for n in (self.speed, self.speed // 2))
            yield (
                "Suppressed lasts until the end of the target's next turn: it grants combat "
                f"advantage, its speed of {speed} drops to {halved}, and enemies "
                f"{self.concealed_from} or more off have partial concealment from it."
            )
        if self.shooter_suppressed:
            yield "The shooter is suppressed: it moves at half speed and grants combat advantage."
        if is_due and self.dirt and not self.target_prone[0]:
            yield "Having hit the dirt, the target is prone, pass or fail."

    def unplanned(self) -> Iterator[str]:
        yield from super().unplanned()
        if self.suppresses() and not self.is_plain:
            yield "what suppression is worth to allies"

    def _save(self) -> FollowUp | None:
        if not (rounds := self.rounds_to_suppress()):
            return None

        def check(label: str, term: Term) -> Check:
            guards = (e for e in self.target_effects[0] if e.modifiers.saves)
            terms = (
                Term("save", self.save),
                term,
                *(Term(e.name, e.modifiers.saves) for e in guards),
            )
            return Check(label, self.save_needed, terms, mark=self.mark("save_needed"))

        upright = check("Save, standing", Term("for the bullets fired", -rounds))
        flat = check("Save, in the dirt", Term("prone", self.dirt_bonus, self.mark("dirt_bonus")))
        standing = Stance(upright, "stand", "Stay standing")
        in_the_dirt = Stance(flat, "dirt", "Hit the dirt", (PRONE.name,))
        save = FollowUp("save", Role.TARGET, (SUPPRESSED.name,), in_the_dirt)
        # Ruling: a target that is prone already saves as one that hit the dirt.
        if self.target_prone[0]:
            return save
        return replace(
            save,
            stance=in_the_dirt if self.dirt else standing,
            choices=(standing, in_the_dirt),
            question="must save. Does it drop prone first?",
        )


_VARIANTS = {
    "stand": ("p_suppressed_standing", "suppressed if it stands", "if it stands"),
    "dirt": ("p_suppressed_dirt", "suppressed in the dirt", "if it hits the dirt"),
}
_DORMANT = {name: "suppression" for name in Suppression.fields if name not in Scenario.fields}


class BorrowedSuppression(Suppression):
    """A rule set takes this in if it has suppression only as a house rule."""

    suppression: Field[bool] = house_rule(
        "Borrow suppressive fire",
        Flag(),
        False,
        "The 4e rule, whole: extra bullets, the save, hitting the dirt and Aid Another.",
        topic=_TOPIC,
    )

    def suppresses(self) -> bool:
        return self.suppression

    def dormant(self) -> Mapping[str, str]:
        return super().dormant() if self.suppression else {**super().dormant(), **_DORMANT}

    def usual_extra(self) -> int:
        return 0

    def label_with_extra(self, label: str, extra: int) -> str:
        return f"{label} and {super().label_with_extra(label, extra)}"
