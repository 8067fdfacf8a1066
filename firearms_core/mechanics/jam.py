"""Bad ammunition jams the gun on its best damage roll."""

from collections.abc import Iterator
from dataclasses import replace

from ..engine import Stoppage, p_stoppage
from ..scenario import Attacks, Chance, Condition, Scenario
from ..schema import Field, Flag, Owner, Place

JAMMED = Condition("jammed", stop="Clear the jam", of_gun=True)
# Ruling: the damage of the jamming shot lands, and no further attack is made.
JAM = Stoppage(JAMMED.name, "the gun jams")


class Jams(Scenario):
    jams: Field[bool] = Field(
        "Ammunition can jam", Flag(), Owner.GUN, Place.MORE,
        "The gun jams when every damage die shows its top face.", default=True,
    )  # fmt: skip

    def conditions(self) -> dict[str, Condition]:
        return {JAMMED.name: JAMMED, **super().conditions()}

    def adjusted(self, attacks: Attacks) -> Attacks:
        if self.jams:
            attacks = tuple(
                replace(attack, shots=tuple(replace(shot, stoppage=JAM) for shot in attack.shots))
                for attack in attacks
            )
        return super().adjusted(attacks)

    def chances(self) -> Iterator[Chance]:
        chance = p_stoppage(self.plan.shots)
        yield Chance("p_jam", "to jam", chance, column="Jam", can_arise=not self.is_plain)
        yield from super().chances()
