"""When a change leaves the chosen way of firing impossible, the nearest one takes its place."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..scenario import Scenario
from ..schema import Choice, Field, single_kind


@dataclass(frozen=True)
class Refit:
    """A refit names a field that no longer suits the gun, the nearest value that does, and why."""

    field: str
    value: object
    reason: str


def refits(scenario: Scenario) -> Iterator[Refit]:
    for name, field in scenario.live_fields.items():
        if not field.tactic:
            continue
        value, label = getattr(scenario, name), field.label.lower()
        if field.offers and (refit := _to_offered(scenario, field, value)):
            yield refit
        elif field.per_attack and len(value) not in (1, count := scenario.attack_count):
            yield Refit(
                name, (value + value[-1:] * count)[:count], f"The {label}s now match the attacks."
            )
        elif field.most and value > (most := field.most(scenario)):
            fitted = None if most == scenario.usual(name) else most
            yield Refit(name, fitted, f"With this gun, {label} can be {most} at most: now set.")


def _to_offered(scenario: Scenario, field: Field[Any], chosen: tuple[str, ...]) -> Refit | None:
    kind = single_kind(field.kind)
    assert field.offers and isinstance(kind, Choice)
    offered, order = field.offers(scenario), list(kind.labels)
    lacking = next((key for key in chosen if key not in offered), None)
    if lacking is None:
        return None
    nearest = min(offered, key=lambda key: abs(order.index(key) - order.index(lacking)))
    old, new = (kind.labels[key].lower() for key in (lacking, nearest))
    reason = f"This gun has no {old}, so the {field.label.lower()} is now {new}."
    return Refit(field.name, (nearest,), reason)
