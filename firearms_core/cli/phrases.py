"""Several commands print these lines about a scenario."""

from collections.abc import Sequence

from ..engine import HOUSE, Plan, breakdown
from ..scenario import Scenario, one_of
from ..text import counted
from .layout import wrapped


def heading(scenario: Scenario) -> str:
    """The heading names the gun, its figures and the house rules in force."""
    lines = [f"{scenario.name} - {scenario.title}"]
    if not scenario.is_plain:
        figures = (
            breakdown.marked(phrase, HOUSE if scenario.is_house(name) else "")
            for name, phrase in scenario.summary()
        )
        lines.append(wrapped(", ".join(figures)))
    return "\n".join([*lines, *house_rules(scenario)])


def house_rules(scenario: Scenario) -> list[str]:
    rules = (
        f"{field.label}: {scenario.shown(name)}" for name, field in scenario.house_rules().items()
    )
    text = "; ".join(rules)
    return [wrapped(f"{text}.", "House rules - ")] if text else []


def headline(plan: Plan) -> str:
    return f"{breakdown.to_hit_line(plan)} to hit, {breakdown.damage_dice(plan)} a hit"


def house_terms(plans: Sequence[Plan]) -> list[str]:
    terms = (term for plan in plans for shot in plan.shots for term in shot.terms if term.mark)
    text = breakdown.terms_text(tuple(dict.fromkeys(terms)))
    return [wrapped(f"To hit includes {text}.")] if text else []


def spent(scenario: Scenario, rounds: int) -> list[str]:
    if scenario.is_plain:
        return []
    return [f"{counted(rounds, 'round')} spent, {scenario.loaded - rounds:,} left."]


def target_line(scenario: Scenario, number: int, numbered: bool) -> str:
    hp, cover = one_of(scenario.hp, number), one_of(scenario.cover, number)
    concealment = one_of(scenario.concealment, number)
    facts = [
        f"AC {one_of(scenario.ac, number)}",
        hp and f"{hp:,} hp",
        cover and f"cover {cover}",
        concealment and f"{concealment}% concealment",
    ]
    who = f"Target {number + 1}" if numbered else "Target"
    where = "" if scenario.is_plain else f" at {scenario.spoken(one_of(scenario.range, number))}"
    return f"{who}{where}: {', '.join(fact for fact in facts if fact)}"
