"""Guns are compared against one target, and one shot with and without the house rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from ..engine import Figure, Work
from ..errors import InputError
from ..scenario import HEADLINE, Scenario, SharedOdds, work_out
from ..schema import GunType, Owner

Rank = tuple[Decimal, int]

_MOST_SHARED = 1000
_NO_ODDS = ("name", "ammunition")
"""These figures of a gun change none of its odds."""


@dataclass(frozen=True)
class GunOdds:
    """The odds are for one turn from a full gun, in its best way of firing."""

    figures: Mapping[str, Figure]
    way: str = ""
    rounds: int = 0
    fault: str = ""
    """This field keeps the gun from firing, and the gun then has no figures."""

    @cached_property
    def ranks(self) -> dict[str, tuple[Rank, ...]]:
        """For each figure, higher is better, and the others settle a tie."""
        own = {name: self.figures[name].rank for name in reversed(HEADLINE) if name in self.figures}
        return {name: (own[name], *own.values()) if name in own else () for name in HEADLINE}


class GunTrials:
    """It tries guns in the hands of one shooter against one target, and keeps the results."""

    def __init__(self, rule_set: type[Scenario], values: Iterable[tuple[str, object]]) -> None:
        """`values` are what `without_the_gun` gives."""
        self._rule_set, self._values = rule_set, dict(values)
        self._by_figures: dict[object, GunOdds] = {}
        self._shared = SharedOdds()
        self.known: dict[GunType, GunOdds] = {}

    @property
    def measure(self) -> str:
        """Guns are judged by the chance to drop, or by damage if the target has no hit points."""
        return "mean_damage" if self._values.get("hp", (None,)) == (None,) else "p_drop"

    def tried(self, gun: GunType) -> Work[GunOdds]:
        if gun not in self.known:
            alike = tuple(pair for pair in gun.figures.items() if pair[0] not in _NO_ODDS)
            if alike not in self._by_figures:
                self._by_figures[alike] = yield from self._best_way(gun)
            self.known[gun] = self._by_figures[alike]
            yield
        return self.known[gun]

    def _best_way(self, gun: GunType) -> Work[GunOdds]:
        """Of ways that are as good, the first fires the fewest bullets."""
        if len(self._shared) > _MOST_SHARED:
            self._shared.clear()
        armed, best = self._rule_set(gun, self._values), GunOdds({})
        for way in armed.ways():
            try:
                odds = yield from work_out(armed.with_values(way.changes), self._shared)
            except InputError as fault:
                best = best if best.figures else GunOdds({}, fault=fault.field)
                continue
            found = GunOdds(odds.targets[0].figures, way.label, odds.scenario.plan.rounds)
            if found.ranks[self.measure][:2] > best.ranks[self.measure][:2]:
                best = found
            yield
        return best


def without_the_gun(shot: Scenario) -> tuple[tuple[str, object], ...]:
    """The values of the shooter, its first target and the house rules suit any gun."""
    alone = shot.at_targets([0])
    kept = {
        name: alone.given[name]
        for name, field in alone.fields.items()
        if name in alone.given
        and field.owner not in (Owner.GUN_TYPE, Owner.GUN)
        and not (field.tactic or field.transient)
    }
    return tuple((kept | {"range": alone.range}).items())


def by_the_book(shot: Scenario) -> Scenario:
    """The shot keeps its units, and loses the house rules and whatever needs one."""
    book = shot.with_values(dict.fromkeys(shot.fields_of(Owner.HOUSE)) | {"units": shot.units})
    return book.with_values(dict.fromkeys(book.dormant()))
