"""Aiming spends a turn now for a better shot on the next."""

from collections.abc import Iterator
from dataclasses import replace

from ..scenario import Condition, Ends, Option, Scenario
from ..schema import Field, Flag, Owner, Place

AIMING = Condition("aiming", Ends.WITH_THE_SHOT, start="Aim")


class Aiming(Scenario):
    """The rule set says what `aim` is worth."""

    aim: Field[bool] = Field(
        "Aimed", Flag(), Owner.SHOOTER, Place.SHOT, "The turn before was spent aiming.",
        default=False, applies=lambda gun: gun.aim_helps(), condition=AIMING.name, tactic=True,
    )  # fmt: skip

    def aim_helps(self) -> bool:
        return True

    def conditions(self) -> dict[str, Condition]:
        return {AIMING.name: AIMING, **super().conditions()}

    def options(self) -> Iterator[Option]:
        others = list(super().options())
        for option in others:
            yield replace(option, changes={**option.changes, "aim": False})
        for option in others:
            label = f"Aim, then {option.label[:1].lower()}{option.label[1:]}"
            phrase = f"spending a turn to aim and then {option.phrase}"
            phrase = f"{option.phrase} with the aim already taken" if self.aim else phrase
            yield Option(label, {**option.changes, "aim": True}, AIMING, phrase, option.for_effect)

    def notes(self) -> Iterator[str]:
        if self.aim and self.aim_helps() and not self.is_plain:
            yield "Aiming takes the whole turn before this one."
        yield from super().notes()
