"""A weapon card says what a gun does, whoever holds it and whatever it is aimed at."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from ..advice import Band, range_bands, range_steps
from ..engine import HOUSE, SIGNS, Role, Shot, breakdown, exact, finish
from ..scenario import Condition, Option, Scenario
from ..schema import Length
from ..text import percent, signed
from .document import Document, Table
from .figures import (
    fragment_to_fire,
    gun_alone,
    gun_notes,
    house_rule_tables,
    is_figure,
)

MAX_COLUMNS = 7
MAX_BANDS = 12


class Card(Document):
    link_text = "Open this gun in the calculator"


class _PlainCard(Card):
    link_text = "Open this attack in the calculator"


@dataclass(frozen=True)
class _WayColumn:
    """A column covers a run of options that roll the same, from the `first` to the `last`."""

    first: Scenario
    last: Scenario
    preparation: Condition | None

    @property
    def label(self) -> str:
        return _span(self.first.plan.attacks[0].label, self.last.plan.attacks[0].label)

    def at(self, length: Length) -> Scenario:
        return self.first.with_values({"range": (length,)})

    def shot_at(self, length: Length) -> Shot:
        return self.at(length).plan.shots[0]


def make_card(scenario: Scenario, site: str | None) -> Card:
    """`site` is the address of the site's folder. Without it the card has no link."""
    gun = gun_alone(scenario)
    if gun.is_plain:
        tables, notes = [_plain_table(gun)], [_damage_note(gun.plan.shots[0]), _assumed(gun)]
    else:
        ways = _ways(gun)
        tables = _tables(gun, ways)
        notes = list(_notes(gun, [way for way in ways if not way.preparation], tables))
    fragment = fragment_to_fire(gun)
    return (_PlainCard if gun.is_plain else Card)(
        gun.name,
        gun.title,
        (*_figures(gun), *(() if gun.is_plain else gun_notes(gun))),
        (*tables, *house_rule_tables(gun)),
        ("Add the shooter's attack bonus to each to-hit figure.", *notes),
        fragment,
        f"{site}#{fragment}" if site else None,
    )


def _figures(gun: Scenario) -> Iterator[tuple[str, str]]:
    for name, field in gun.fields.items():
        if is_figure(gun, name):
            yield field.label, breakdown.marked(gun.shown(name), HOUSE * gun.is_house(name))


def _ways(gun: Scenario) -> list[_WayColumn]:
    def rolls(pair: tuple[Option, Scenario]) -> tuple[Condition | None, bool, tuple[Shot, ...]]:
        option, scenario = pair
        return option.preparation, option.for_effect, scenario.plan.shots

    options = [(option, gun.with_values(option.changes)) for option in gun.options()]
    # Where nothing can be fired, the first option's plan raises the reason.
    legal = [pair for pair in options if pair[1].can_fire()] or options[:1]
    ways = []
    for (preparation, *_), grouped in groupby(legal, rolls):
        run = [scenario for _, scenario in grouped]
        ways.append(_WayColumn(run[0], run[-1], preparation))
    return ways


def _span(first: str, last: str) -> str:
    """
    >>> _span("1 shot and 1 extra bullet", "1 shot and 7 extra bullets"), _span("50%", "80%")
    ('1 shot and 1-7 extra bullets', '50-80%')
    """
    if first == last:
        return first
    for number in re.finditer(r"[0-9][0-9.,]*", first):
        before = first[: number.start()]
        other = re.match(rf"{re.escape(before)}([0-9][0-9.,]*)", last)
        if other and other[1] != number[0]:
            return f"{before}{number[0]}-{last.removeprefix(before)}"
    return f"{first} to {last}"


def _plain_table(attack: Scenario) -> Table:
    shots = attack.plan.shots[:1]
    rows = (
        ("To hit", signed(shots[0].to_hit)),
        ("Chance of a hit", percent(exact.p_hit(shots, 0))),
    )
    return Table("To hit", ("", "Plain attack"), rows)


def _tables(gun: Scenario, ways: Sequence[_WayColumn]) -> list[Table]:
    tables: list[Table] = []
    for needed in dict.fromkeys(way.preparation for way in ways):
        caption = f"To hit after a turn spent {needed.name}" if needed else "To hit, by range"
        table = _table(gun, _fitting([way for way in ways if way.preparation == needed]), caption)
        if all(table.rows != earlier.rows for earlier in tables):
            tables.append(table)
    return tables


def _fitting(ways: Sequence[_WayColumn]) -> Sequence[_WayColumn]:
    return ways if len(ways) <= MAX_COLUMNS else [*ways[: MAX_COLUMNS - 1], ways[-1]]


def _table(gun: Scenario, ways: Sequence[_WayColumn], caption: str) -> Table:
    ranges = _bands(gun, ways)
    grid = [[way.shot_at(band.near) for way in ways] for band in ranges]
    dice = [[str(shot.damage.dice) for shot in shots] for shots in grid]
    damage_varies = any(row != dice[0] for row in dice)
    plans = [way.first.plan for way in ways]

    rows = [("Rounds", *(_span(str(w.first.plan.rounds), str(w.last.plan.rounds)) for w in ways))]
    if any(len(plan.shots) > 1 for plan in plans):
        rows.append(("Attack rolls", *(str(len(plan.shots)) for plan in plans)))
    if not damage_varies:
        rows.append(("Damage", *dice[0]))
    for band, shots in zip(ranges, grid, strict=True):
        rows.append((band.label, *(_cell(shot, damage_varies) for shot in shots)))
    rows.append(("Chance of a hit", *(percent(exact.p_hit(plan.shots, 0)) for plan in plans)))
    rows += _chance_rows(ways)
    columns = zip(ways, zip(*grid, strict=True), strict=True)
    head = ("", *(way.label + _marks(shots) for way, shots in columns))
    if damage_varies:
        caption = caption.replace("To hit", "To hit and damage")
    return Table(caption, head, tuple(rows))


def _bands(gun: Scenario, ways: Sequence[_WayColumn]) -> list[Band]:
    """A band is a stretch of range in which no column changes."""
    span = gun.ranges_of_interest()
    starts = {start for way in ways for start in finish(range_steps(way.first, span))[0]}
    bands = range_bands(gun, starts, span[1])
    if len(bands) > 1 and bands[-1].start == span[1] and _reaches_farther(ways[0]):
        bands.pop()  # It begins just where the search ends.
    return bands[:MAX_BANDS]


def _cell(shot: Shot, with_damage: bool) -> str:
    damage = [str(shot.damage.dice)] if with_damage else []
    lands = ["all land"] if shot.burst and shot.burst.step is None else []
    return ", ".join([signed(shot.to_hit), *damage, *lands])


def _marks(shots: Sequence[Shot]) -> str:
    marks = {term.mark for shot in shots for term in shot.terms}
    marks |= {shot.burst.mark for shot in shots if shot.burst}
    return "".join(sign for mark, sign in SIGNS.items() if mark in marks)


def _chance_rows(ways: Sequence[_WayColumn]) -> Iterator[tuple[str, ...]]:
    """Each of the mechanics' own chances, such as to suppress, has a row."""
    ends = [
        [{c.label: c.value for c in end.chances() if c.column} for end in (way.first, way.last)]
        for way in ways
    ]
    for label in ends[0][0]:
        if any(last[label] for _, last in ends):
            cells = (_span(percent(first[label]), percent(last[label])) for first, last in ends)
            yield f"Chance {label}", *cells


def _reaches_farther(way: _WayColumn) -> bool:
    beyond = way.first.ranges_of_interest()[1] + 1
    return beyond <= way.first.range_kind().most and way.at(beyond).can_fire()


def _notes(gun: Scenario, ways: Sequence[_WayColumn], tables: Sequence[Table]) -> Iterator[str]:
    farthest = [way.shot_at(gun.ranges_of_interest()[1]) for way in ways]
    if farthest[-1].critical:
        yield _damage_note(farthest[-1])
    if burst := next((shot.burst for shot in farthest if shot.burst and shot.burst.step), None):
        lands = f"A burst that hits lands 1 bullet, and 1 more for every {burst.step} over AC"
        yield f"{breakdown.marked(lands, burst.mark)}."
    yield from islice(_target_checks(ways), 1)
    for mark, sign in SIGNS.items():
        if any(sign in heading for table in tables for heading in table.head):
            yield f"Columns marked {sign} use a {mark}{' to hit' * (mark == HOUSE)}."
    if len(ways) > MAX_COLUMNS:
        yield f"Columns between {ways[MAX_COLUMNS - 2].label} and {ways[-1].label} are left out."
    if _reaches_farther(ways[0]):
        yield "The gun reaches farther than the ranges shown."
    yield _assumed(ways[0].first)


def _damage_note(shot: Shot) -> str:
    return f"Damage: {breakdown.damage_text(replace(shot, burst=None))}."


def _target_checks(ways: Sequence[_WayColumn]) -> Iterator[str]:
    for plan in (way.first.plan for way in ways):
        checks = [s.check for f in plan.follow_ups if f.role is Role.TARGET for s in f.stances]
        if checks:
            rolls = (f"{check.label}: {breakdown.check_text(check)}." for check in checks)
            yield f"After {plan.attacks[0].label.lower()}, the target rolls. {' '.join(rolls)}"


def _assumed(scenario: Scenario) -> str:
    shot = scenario.plan.shots[0]
    where = "" if scenario.is_plain else f" at {scenario.spoken(scenario.range[0])}"
    return (
        f"The chance of a hit assumes an attack bonus of {signed(shot.terms[0].value)} "
        f"against AC {shot.ac}{where}."
    )
