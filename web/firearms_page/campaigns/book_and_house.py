"""The present shot by the book is set beside the same shot by the house rules."""

from collections.abc import Iterator
from functools import lru_cache

import htpy as h

from firearms_core.advice.balance import by_the_book
from firearms_core.engine import breakdown
from firearms_core.errors import InputError
from firearms_core.scenario import Odds, Scenario
from firearms_core.text import percent

from .. import forecast
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.figures import cell

_COLUMNS = {"p_hit": "Hit", "mean_damage": "Damage", "p_drop": "Drop"}


@lru_cache(maxsize=2)
def _odds(scenario: Scenario) -> Odds | None:
    try:
        return Odds.of(scenario)
    except InputError:
        return None


def _both(now: Situation) -> dict[str, Odds | None]:
    if now.scenario is None:
        return {}
    return {"Book": _odds(by_the_book(now.scenario)), "House": _odds(now.scenario)}


def work(now: Situation) -> Iterator[bool]:
    for odds in _both(now).values():
        if odds and any(len(target.figures) < len(target.names) for target in odds.targets):
            yield from (False for _ in odds.fill_in())
            yield True
    yield from forecast.book_and_house_work(now)


def draw(now: Situation) -> h.Node:
    return h.div(".kept-in-view")[_the_shot(now), forecast.by_book_and_house(now)]


def _the_shot(now: Situation) -> h.Node:
    both = _both(now)
    if not (fired := [odds for odds in both.values() if odds]):
        lacking = "the target's AC" if now.form.has_unknown_ac else "a shot that can be fired"
        return h.p("#book-and-house.withdrawn")[f"Give {lacking} to compare book and house."]
    names = fired[0].targets[0].names
    chances = {
        chance.name: chance.column
        for odds in fired
        for chance in odds.scenario.chances()
        if chance.value and chance.column and not chance.variant_of
    }

    def row(label: str, odds: Odds | None) -> h.Element:
        head = h.th(scope="row")[label]
        if odds is None:
            return h.tr[head, h.td(colspan=1 + len(names) + len(chances))["It cannot be fired."]]
        figures = odds.targets[0].figures
        return h.tr(id=f"by-the-{label.lower()}")[
            head,
            (cell(name, figures[name]) if name in figures else h.td["…"] for name in names),
            (h.td[percent(odds.chances[n]) if n in odds.chances else "–"] for n in chances),
            h.td[breakdown.to_hit_line(odds.scenario.plan)],
        ]

    headers = ["By the", *(_COLUMNS[name] for name in names), *chances.values(), "Roll"]
    shot = fired[0].scenario
    what = f"{shot.name}, {shot.plan.attacks[0].label.lower()}" if shot.plan.rounds else shot.name
    return h.div("#book-and-house")[
        h.p(".hint")[f"{what}, at {now.target_names[0]}"],
        controls.table("The present shot", headers, (row(*pair) for pair in both.items())),
    ]
