"""A layout gives the search a problem's turns, its foes, and the most that a volley can do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...combat import outlook
from ...engine import Plan, Shot, Work
from ...scenario import Option, Scenario, one_of
from .problem import Problem


@dataclass(frozen=True)
class Layout:
    """Turns and foes that are alike have one number, and so share all that is worked out."""

    scenarios: Sequence[Scenario]
    stages: tuple[int, ...]
    """Each turn has the number of its scenario."""
    lineup: tuple[int, ...]
    """Each foe has the number of the first one like it."""
    hit_points: tuple[int, ...]
    preparations: Mapping[str, str]
    widest: int
    """One volley can be fired at no more foes than this."""
    fewest_rounds: int
    """A gun that holds fewer cannot fire."""
    most_rounds: int
    most_damage: int
    in_reach: frozenset[tuple[int, int]]
    """It pairs the number of a scenario with that of each foe within reach in it."""


def lay_out(problem: Problem) -> Work[Layout]:
    scenario, foes, turns = problem.scenario, range(problem.foes), _turn_by_turn(problem)
    scenarios = list(dict.fromkeys(turns))
    names = [name for name, field in scenario.fields.items() if field.per_target]
    lists = [getattr(turn, name) for turn in scenarios for name in names]
    figures = [[one_of(values, foe) for values in lists] for foe in foes]
    lineup, widest = tuple(map(figures.index, figures)), 1
    if not scenario.is_plain:
        most = max(scenario.with_values(way.changes).most_targets() for way in scenario.ways())
        widest = min(problem.foes, scenario.target_count, most)
    rounds, damage = set(), 0
    for turn in scenarios:
        for plan in _strongest_volleys(turn, widest):
            rounds.add(plan.rounds)
            damage = max(damage, sum(map(_most_damage, plan.shots)))
            yield
    return Layout(
        scenarios,
        tuple(map(scenarios.index, turns)),
        lineup,
        tuple(one_of(scenario.hp, foe) or 0 for foe in foes),
        preparations(scenario),
        widest,
        min(rounds, default=1),
        max(rounds, default=0),
        damage,
        frozenset(
            (stage, foe)
            for stage, turn in enumerate(scenarios)
            for foe in set(lineup)
            if turn.at_targets([foe]).reaches()
        ),
    )


def preparations(scenario: Scenario) -> dict[str, str]:
    """A turn can be spent on these conditions to some purpose. Each comes with its field."""
    started = {name for name, condition in scenario.conditions().items() if condition.start}
    return {
        field.condition: name
        for name, field in scenario.live_fields.items()
        if field.condition in started and field.condition and field.applies(scenario)
    }


def ways_to_harm(scenario: Scenario, prepared: str | None) -> Iterator[tuple[Option, Scenario]]:
    """A full gun can fire these options for damage, at all of the scenario's targets."""
    if scenario.is_plain:
        options = [Option(scenario.name, {})]
    else:
        needed = scenario.conditions().get(prepared or "")
        options = [o for o in scenario.options() if not o.for_effect and o.preparation == needed]
    for option in options:
        chosen = scenario.with_values(option.changes)
        if chosen.target_count == scenario.target_count and chosen.reaches() and chosen.can_fire():
            yield option, chosen


def _turn_by_turn(problem: Problem) -> list[Scenario]:
    """Each turn's scenario has a full gun and no preparation."""
    first, *later = map(outlook.as_of_one_turn, problem.turn_by_turn())
    alike: dict[str, object] = {**dict.fromkeys(preparations(first).values()), "loaded": None}
    alike |= {"targets": first.target_count} if "targets" in first.fields else {}
    return [first.with_values(alike), *(turn.with_values(alike | _used_up(turn)) for turn in later)]


def _strongest_volleys(scenario: Scenario, widest: int) -> Iterator[Plan]:
    """Each volley is taken at the nearest foe's range, as range only ever makes a shot worse."""
    # A gun's attacks differ only in their bonus, but each blow may have dice of its own.
    for attack in range(scenario.attack_count if scenario.is_plain else 1):
        near = scenario.with_values(
            scenario.attack_values([attack]) | {"range": (min(scenario.range),)}
        )
        for width in range(1, widest + 1):
            for prepared in (None, *preparations(scenario)):
                for _, chosen in ways_to_harm(near.at_targets([0] * width), prepared):
                    yield chosen.plan


def _used_up(scenario: Scenario) -> dict[str, None]:
    return {name: None for name, field in scenario.fields.items() if field.transient}


def _most_damage(shot: Shot) -> int:
    """It must hold for any foe, and so leaves out any reduction."""
    bullets = [replace(bullet, reduction=0).highest for bullet in (shot.damage, *shot.worst_case)]
    return sum(bullets) - min(bullets[:2])
