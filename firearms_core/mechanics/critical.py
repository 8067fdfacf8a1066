"""Critical hits follow whichever rule the group plays."""

from collections.abc import Mapping
from dataclasses import replace

from ..engine import Critical, Damage
from ..scenario import Scenario, house_rule
from ..schema import Choice, Dice, Field, split_critical

RULES = Choice(
    {
        "confirm": "Confirmed",
        "automatic": "Automatic",
        "maximum": "Maximum damage",
        "none": "None",
    },
    {
        "confirm": ("confirmed by a second roll",),
        "automatic": ("auto",),
        "maximum": ("max",),
        "none": ("no", "off", "no criticals"),
    },
)


def critical_rule(book: str) -> Field[str]:
    return house_rule(
        "Criticals", RULES, book, "What a threat does. To confirm is to hit with a second roll."
    )


def with_critical(typed: str, dice_field: str = "damage") -> Mapping[str, str]:
    """A stat block gives the critical after the damage.

    >>> with_critical("1d8+6/19-20/x3")
    {'damage': '1d8+6', 'threat': '19', 'multiplier': '3'}
    """
    damage, threat, multiplier = split_critical(typed)
    critical = {"threat": threat, "multiplier": multiplier}
    return {dice_field: damage} | {name: part for name, part in critical.items() if part}


class Criticals(Scenario):
    critical = critical_rule("confirm")

    def has_criticals(self) -> bool:
        return self.critical != "none"

    def multiplies_criticals(self) -> bool:
        return self.has_criticals() and self.critical != "maximum"

    def critical_of(
        self, hit: Damage, bonus: Dice, threat: int = 20, multiplier: int = 2
    ) -> Critical:
        """A threat does this, where an ordinary hit deals `hit` and then `bonus`."""
        mark = self.mark("critical")
        if not self.has_criticals():
            return Critical(None, replace(hit, dice=hit.dice + bonus), mark=mark)
        if not self.multiplies_criticals():
            highest = replace(hit, dice=Dice((), (hit.dice + bonus).highest))
            return Critical(threat, highest, needs_to_reach_ac=True, mark=mark)
        # Host: a flat bonus is multiplied, and bonus dice are not.
        dice = hit.dice.plus(bonus.flat).times(multiplier) + Dice(bonus.pool)
        confirms = self.critical == "confirm"
        return Critical(threat, replace(hit, dice=dice), confirms, mark=mark, times=multiplier)
