"""While the AC is unknown, the best way of firing is found for each stretch of it."""

from dataclasses import dataclass
from typing import Any

from ..engine import Work
from ..errors import InputError
from ..scenario import FigureRange, Scenario, SharedOdds, at_ac, telling_acs
from ..schema import UnknownAC
from .rows import OptionRow, work_out_row
from .verdict import strength
from .ways import Way, ways_to_fire


@dataclass(frozen=True)
class BestStretch:
    """No way that can be fired this turn does better than `way` at any of these ACs."""

    ac: UnknownAC
    way: Way
    figures: dict[str, FigureRange]


@dataclass(frozen=True)
class BestByAC:
    stretches: tuple[BestStretch, ...]
    way_count: int

    @property
    def has_no_lead(self) -> bool:
        """There is only one way to fire, or nothing is known to choose by."""
        whole = UnknownAC(self.stretches[0].ac.least, self.stretches[-1].ac.most)
        return self.way_count < 2 or whole.is_blank

    @property
    def sentence(self) -> str:
        first, *rest = self.stretches
        where = "any AC" if first.ac.is_blank else f"AC {first.ac}"
        later = "".join(f"; {each.way.option.phrase} at {each.ac}" for each in rest)
        text = f"{first.way.option.phrase} is best at {where}{later}."
        return text[0].upper() + text[1:]

    def as_dict(self) -> dict[str, Any]:
        best = [
            {"least_ac": each.ac.least, "most_ac": each.ac.most, "label": each.way.option.label}
            for each in self.stretches
        ]
        return {"sentence": self.sentence, "best": best}


def best_by_ac(scenario: Scenario) -> Work[BestByAC]:
    """Of ways that tie, it names the one that stays best for longest, and then the cheapest."""
    ways = [way for way in ways_to_fire(scenario) if not way.costs_turn]
    if not ways:
        raise InputError("mode", "nothing can be fired this turn.")
    acs, counts = telling_acs(scenario, *(way.declared for way in ways)), scenario.target_count > 1
    unknown = [ac for ac in scenario.ac if isinstance(ac, UnknownAC)]
    least, most = min(ac.least for ac in unknown), max(ac.most for ac in unknown)
    table: list[list[OptionRow]] = []
    shared = SharedOdds()
    for ac in acs:
        table.append([])
        for way in ways:
            known = Way(way.option, at_ac(way.declared, ac))
            table[-1].append((yield from work_out_row(known, counts, 0, shared)))
            yield
    leaders, start, stretches = [_leaders(rows) for rows in table], 0, []
    while start < len(acs):
        ends = {
            way: next((at for at in range(start, len(acs)) if way not in leaders[at]), len(acs))
            for way in leaders[start]
        }
        best = max(ends, key=lambda way: (ends[way], -table[start][way].rounds))
        end = ends[best]
        span = UnknownAC(acs[start] if start else least, acs[end] - 1 if end < len(acs) else most)
        rows = [rows[best] for rows in table[start:end]]
        figures = {n: FigureRange.of([row.figures[n] for row in rows]) for n in rows[0].figures}
        stretches.append(BestStretch(span, ways[best], figures))
        start = end
    return BestByAC(tuple(stretches), len(ways))


def _leaders(rows: list[OptionRow]) -> list[int]:
    measure = strength(rows).measure
    ranks = {at: figure.rank for at, row in enumerate(rows) if (figure := measure(row))}
    return [at for at, rank in ranks.items() if rank == max(ranks.values())]
