"""The verdict names the best option in one sentence, going by the figures as they print."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..engine import Figure
from ..text import counted, percent
from .rows import OptionRow

FigureOf = Callable[[OptionRow], Figure | None]
"""It gives None for a row that cannot be judged by it."""


@dataclass(frozen=True)
class Contest:
    """`key` names the winner in `as_dict()`, and `mark` is its badge."""

    key: str
    mark: str
    measure: FigureOf

    def winner(self, rows: Sequence[OptionRow]) -> OptionRow:
        """Ties go to fewer rounds, then to not spending a turn, then to the first listed."""
        scored = ((figure.rank, row) for row in rows if (figure := self.measure(row)))
        return max(scored, key=lambda pair: (pair[0], -pair[1].rounds, -pair[1].way.costs_turn))[1]


@dataclass(frozen=True)
class Verdict:
    sentence: str
    for_effect: str
    """The verdict says this of fire for effect, which a plan does not weigh. It may be empty."""
    winners: dict[str, OptionRow]
    """These are chosen among the options alone."""
    badges: dict[str, OptionRow]
    """The pins compete for these too, so that no badge stands above a better figure."""

    def marks(self, row: OptionRow) -> list[str]:
        return [mark for mark, holder in self.badges.items() if holder is row]

    def as_dict(self) -> dict[str, Any]:
        labels = {key: row.option.label for key, row in self.winners.items()}
        return {"sentence": self.sentence, **labels}


def judge(options: Sequence[OptionRow], pins: Sequence[OptionRow] = ()) -> Verdict:
    clauses, contests = [f"no option can damage {'them' if options[0].counts else 'it'}"], []
    if any(row.figures["mean_damage"].low for row in options):
        contests = [strength(options)]
        if options[0].rounds:
            contests.append(Contest("thrift", "thriftiest", _figure("damage_per_round")))
        clauses = list(_by_damage(options, *contests))
    effects = []
    for name, goal in {
        c.name: c.goal for row in options for c in row.own_chances if c.goal and c.value
    }.items():
        contest = Contest(goal, f"likeliest to {goal}", _chance(name))
        contests.append(contest)
        effects.append(_by_goal(contest.winner(options), name))
    return Verdict(
        _sentence([*clauses, *effects]),
        _sentence(effects),
        {contest.key: contest.winner(options) for contest in contests},
        {contest.mark: contest.winner([*options, *pins]) for contest in contests},
    )


def _sentence(clauses: Sequence[str]) -> str:
    text = "; ".join(clauses)
    return text and f"{text[0].upper()}{text[1:]}."


def _figure(name: str) -> FigureOf:
    return lambda row: row.figures.get(name)


def _chance(name: str) -> FigureOf:
    return lambda row: next((Figure(c.value) for c in row.own_chances if c.name == name), None)


def _drops(rows: Sequence[OptionRow]) -> list[Figure]:
    """The list is empty unless every row has a chance to drop."""
    has_all = all("p_drop" in row.figures for row in rows)
    return [row.figures["p_drop"] for row in rows] if has_all else []


def strength(rows: Sequence[OptionRow]) -> Contest:
    # Chances that are too small to print cannot tell the options apart.
    if any(drop.low and not drop.text.startswith("<") for drop in _drops(rows)):
        mark = "drops the most" if rows[0].counts else "likeliest to drop"
        return Contest("drop", mark, _figure("p_drop"))
    return Contest("damage", "most damage", _figure("mean_damage"))


def _by_damage(
    rows: Sequence[OptionRow], main: Contest, thrift: Contest | None = None
) -> Iterator[str]:
    by_drop = main.key == "drop"
    best, thriftiest = main.winner(rows), thrift and thrift.winner(rows)

    def figure(row: OptionRow) -> str:
        return row.figures["p_drop" if by_drop else "mean_damage"].text

    def runner_up(row: OptionRow, manner: str = "") -> str:
        verb = "" if by_drop else " averages"
        praise = ", the thriftiest" if row is thriftiest else ""
        return f"{row.option.phrase}{manner}{verb} {figure(row)} for {row.rounds}{praise}"

    if not by_drop:
        feat = f"averages {figure(best)} damage{' over all targets' * best.counts}"
    elif best.counts:
        targets = max(row.scenario.target_count for row in rows)
        feat = f"drops {figure(best)} of the {counted(targets, 'target')} on average"
    else:
        feat = f"drops it {figure(best)} of the time"
    opening = f"{best.option.phrase} {feat}{_cost(best)}"
    if not by_drop and (drops := _drops(rows)):
        can = "is likely to drop" if any(drop.low for drop in drops) else "drops"
        opening = f"nothing {can} {'any of them' if best.counts else 'it'} in one action: {opening}"
    yield opening + ", and is the thriftiest too" * (thriftiest is best and len(rows) > 1)
    at_once = [row for row in rows if not row.way.costs_turn]
    unprepared = main.winner(at_once) if best.way.costs_turn and at_once else best
    if best.option.preparation and unprepared is not best:
        yield runner_up(unprepared, f" without {best.option.preparation.name}")
    if thriftiest and thriftiest is not best and thriftiest is not unprepared:
        yield runner_up(thriftiest)


def _by_goal(row: OptionRow, name: str) -> str:
    """It gives the chance as declared, and then as it is if the target chooses otherwise."""
    chance = next(chance for chance in row.own_chances if chance.name == name)
    variants = [variant for variant in row.own_chances if variant.variant_of == name]
    declared = next((variant for variant in variants if variant.value == chance.value), None)
    others = (f", or {percent(v.value)} {v.proviso}" for v in variants if v is not declared)
    verb = chance.goal + ("es" if chance.goal.endswith(("s", "sh", "ch", "x", "z")) else "s")
    feat = f"{verb} it {percent(chance.value)} of the time"
    return f"{row.option.phrase} {feat}{_cost(row)}{''.join(others)}"


def _cost(row: OptionRow) -> str:
    return f" for {counted(row.rounds, row.scenario.round_name)}" if row.rounds else ""
