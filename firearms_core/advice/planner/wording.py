"""A plan in the table's words, for the page and the command alike."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ...text import counted, listed, percent, tenths
from .moves import Act
from .problem import Problem
from .results import Action, BestPlan, Choice, NextStep

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_ROUNDING = 1e-9


def chance_text(chance: float) -> str:
    """A natural 1 always misses, so no chance to drop a foe is 100%."""
    exact = Fraction(min(chance, 1 - _ROUNDING))
    return percent(Fraction(round(exact * 100), 100) if _is_whole(exact * 100) else exact)


def _is_whole(points: Fraction) -> bool:
    return 1 <= round(points) <= 99 and abs(points - round(points)) < 1e-7


def down_text(problem: Problem, mean_down: float) -> str:
    """For one foe, the mean that are down is the chance to drop it."""
    if problem.foes == 1:
        return chance_text(mean_down)
    if 0 < mean_down < 0.005:
        return "<0.01"
    return f"{min(mean_down, problem.foes - 0.01):.2f}"


def down_heading(problem: Problem) -> str:
    return "Drop" if problem.foes == 1 else "Down"


class ByTurn(NamedTuple):
    heading: str
    figure: str
    values: Sequence[float]
    texts: list[str]


def by_turn(plan: BestPlan) -> ByTurn | None:
    """The chance that all are down or, where that is remote, how many are."""
    if plan.turns == 1 or not plan.mean_down:
        return None
    if _counts_foes(plan):
        means = plan.mean_down_by_turn
        texts = [down_text(plan.problem, mean) for mean in means]
        return ByTurn("Foes down by each turn", "Mean", means, texts)
    heading = f"{'Down' if plan.problem.foes == 1 else 'All down'} by each turn"
    chances = plan.all_down_by_turn
    return ByTurn(heading, "Chance", chances, list(map(chance_text, chances)))


def _counts_foes(plan: BestPlan) -> bool:
    return plan.problem.foes > 1 and plan.all_down_by_turn[-1] < 0.01


def rounds_text(mean_rounds: float) -> str:
    return tenths(Fraction(mean_rounds))


def phrase(action: Action) -> str:
    """For the middle of a sentence."""
    if action.act is Act.FIRE:
        if not action.values:
            return "attack"
        label = action.label.lower()
        if label[0].isdigit():
            return f"fire a {label}" if "-" in label.split()[0] else f"fire {label}"
        return label
    return "hold fire" if action.act is Act.WAIT else action.label.lower()


def best_now(plan: BestPlan, names_foe: bool = False) -> str:
    """The short form, or nothing if the plan drops no foe."""
    if not plan.mean_damage:
        return ""
    best = plan.choices[0]
    at = f" at {_first_foe(plan.problem)}" if names_foe and best.targets == 1 else ""
    return f"Best {_when(plan.problem)}: {phrase(best)}{at}{_why(plan)}"


def _when(problem: Problem) -> str:
    return {0: "now", 1: "next turn"}.get(problem.starts_in, f"in {problem.starts_in} turns")


def what_to_do(plan: BestPlan) -> str:
    problem = plan.problem
    if not plan.turns:
        return "Even one turn of this is too much to work out."
    best = plan.choices[0]
    words = f"{phrase(best)} {_when(problem)}"
    if best.act is Act.WAIT:
        words = words.replace(" now", " for now")
    return f"{words[0].upper()}{words[1:]}{_why(plan)}."


def _why(plan: BestPlan) -> str:
    """For advice that would otherwise surprise."""
    best, *others = plan.choices
    if is_free(plan.problem, best):
        return ", as it is free"
    is_thrift = any(other.mean_damage > best.mean_damage + _ROUNDING for other in others)
    return ", to save bullets" if best.act is Act.WAIT and is_thrift else ""


def what_it_brings(plan: BestPlan) -> str:
    problem = plan.problem
    if not plan.turns:
        return "Try fewer attacks, dice or foes."
    if not plan.mean_down:
        hint = " Another target may do better." if len(problem.names) > 1 else ""
        return _how_long(plan) + hint
    when = f"by turn {plan.turns}"
    if plan.turns == 1:
        when = "in that turn" if problem.starts_in else "this turn"
    cost = f", for about {_bullets(plan.mean_rounds)}" if plan.mean_rounds else ""
    if _counts_foes(plan):
        down = f"{down_text(problem, plan.mean_down)} of the {_number(problem.foes)}"
        return f"Played well, on average {down} go down {when}{cost}."
    chance = chance_text(plan.all_down_by_turn[-1])
    return f"Played well, {all_foes(problem)} down {when} in {chance} of fights{cost}."


def sentence(plan: BestPlan) -> str:
    return f"{what_to_do(plan)} {what_it_brings(plan)}"


def all_foes(problem: Problem) -> str:
    """With its verb."""
    if problem.foes == 1:
        return f"{_first_foe(problem)} is"
    return "both are" if problem.foes == 2 else f"all {_number(problem.foes)} are"


def is_free(problem: Problem, action: Action) -> bool:
    turns = {Act.RELOAD: problem.scenario.reload_turns, Act.CLEAR: problem.scenario.clear_turns}
    return turns.get(action.act) == 0


def gives_up(plan: BestPlan, choice: Choice) -> str:
    """What a choice loses or saves beside the best one, going by the figures as they print."""
    is_one = plan.problem.foes == 1
    lost = _gap(plan.mean_down, choice.mean_down, 3 if is_one else 2)
    more, parts = _gap(choice.mean_rounds, plan.mean_rounds, 1), []
    if lost and is_one:
        parts.append(f"{abs(lost) * 100:.1f} points {'less' if lost > 0 else 'more'} likely")
    elif lost:
        parts.append(f"{abs(lost):.2f} {'fewer' if lost > 0 else 'more'} down")
    if more:
        parts.append(f"{abs(more):.1f} {'more' if more > 0 else 'fewer'} bullets")
    return ", ".join(parts) or ("as good" if choice.score == plan.score else "next to nothing")


def _gap(first: float, second: float, places: int) -> float:
    return round(first, places) - round(second, places)


def next_step_lines(plan: BestPlan) -> list[str]:
    """One line for each outcome of the best choice that calls for something different."""
    steps = list(plan.next_steps if plan.mean_damage else ())
    # The last line speaks for all the rest, and so for those before it that say the same.
    while len(steps) > 1 and _advice(steps[-2]) == _advice(steps[-1]):
        del steps[-2]
    lines = []
    for step in steps:
        if step is steps[-1] and not step.stoppage:
            opening = "Otherwise" if len(steps) > 1 else "Then"
        else:
            opening = f"{_outcome(plan, step)},"
        lines.append(f"{opening} {_advice(step)}.")
    return lines


def left_out(plan: BestPlan) -> str:
    parts = ["return fire", "your own movement", *plan.problem.scenario.unplanned()]
    if plan.problem.uncounted:
        parts.append(counted(plan.problem.uncounted, "more foe"))
    return f"It leaves out {listed(parts, 'and')}, and takes the hit points as known."


def limits(plan: BestPlan) -> str:
    """What a finished plan could not fit into its budget, or nothing."""
    notes = []
    if 0 < plan.turns < plan.problem.turns:
        notes.append(
            f"{plan.problem.turns} turns are too much to work out, "
            f"so this plan is for {counted(plan.turns, 'turn')}."
        )
    if plan.narrowed_to:
        wider = f"between more than {_number(plan.narrowed_to)} " * (plan.narrowed_to > 1)
        notes.append(f"Splitting fire {wider}is too much to work out, and is left out.")
    return " ".join(notes)


def _advice(step: NextStep) -> str:
    words = phrase(step.action)
    if not step.is_same_turn:
        words += " next turn"
    elif step.action.act is Act.WAIT:
        words += " for the rest of the turn"
    return words if step.is_sure else f"{words}, in most cases"


def _outcome(plan: BestPlan, step: NextStep) -> str:
    is_split = plan.choices[0].targets > 1
    if step.stoppage:
        return f"If the gun is {step.stoppage}"
    if step.dropped and is_split:
        return "If one drops" if step.dropped == 1 else f"If {_number(step.dropped)} drop"
    if step.dropped:
        return f"If {_first_foe(plan.problem)} drops"
    return f"If {_first_foe(plan.problem)} has {step.most_hp:,} hp or less left"


def _how_long(plan: BestPlan) -> str:
    problem, haul = plan.problem, plan.long_haul
    foe = _first_foe(problem)
    if haul is None:
        return f"Nothing that you can do from here hurts {foe}."
    if haul.runs_out:
        have = problem.scenario.loaded + (problem.spares or 0)
        return f"On average {foe} takes about {_bullets(haul.rounds)}, and you have {have:,}."
    turns = counted(max(1, round(haul.turns)), "turn")
    cost = f" and {_bullets(haul.rounds)}" if haul.rounds else ""
    where = "once it has come close enough" if haul.waits else "at this range"
    way = f" ({haul.label.lower()}, {where})" if haul.rounds else ""
    return f"On average {foe} takes about {turns}{cost}{way}."


def _first_foe(problem: Problem) -> str:
    if problem.names:
        return problem.names[0]
    return "the target" if problem.foes == 1 else "the first foe"


def _bullets(mean: float) -> str:
    return counted(max(1, round(mean)), "bullet")


def _number(count: int) -> str:
    return _NUMBERS.split()[count]
