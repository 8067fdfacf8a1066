"""The page and the command both put a plan in these words."""

from ...text import counted, listed
from .figures import ROUNDING, chance_text, down_text
from .moves import PlanAct
from .problem import Problem
from .results import CLOSE_IN, UNLIKELY, BestPlan, NextStep, PlanAction

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_REMOTE = 0.01
_NEARLY_SURE = 0.99


def phrase(problem: Problem, action: PlanAction) -> str:
    """It is written for the middle of a sentence."""
    if action.act is PlanAct.FIRE:
        label = action.label.lower()
        if not action.values:
            return "attack"
        if label == "plain attack":
            return "fire"
        if label[0].isdigit():
            return f"fire a {label}" if "-" in label.split()[0] else f"fire {label}"
        return label
    if action.act is PlanAct.WAIT and action != CLOSE_IN:
        return "wait" if problem.scenario.is_plain else "hold fire"
    return action.label.lower()


def best_now(plan: BestPlan, names_foe: bool = False) -> str:
    """The short form is empty if the plan hurts no foe."""
    if not plan.hurts:
        return ""
    return f"Best {_when(plan.problem)}: {_best(plan, names_foe)}{_why(plan)}"


def _best(plan: BestPlan, names_foe: bool) -> str:
    best = plan.choices[0]
    at = f"{' at' * bool(best.values)} {_first_foe(plan.problem)}"
    return phrase(plan.problem, best) + at * (names_foe and best.targets == 1)


def _when(problem: Problem) -> str:
    return {0: "now", 1: "next turn"}.get(problem.starts_in, f"in {problem.starts_in} turns")


def what_to_do(plan: BestPlan, names_foe: bool = False) -> str:
    if not plan.turns:
        return "Even one turn of this is too much to work out."
    if not plan.hurts:
        return _move(plan.problem) if plan.is_to_move else _why_nothing_is_fired(plan)
    words = f"{_best(plan, names_foe)} {_when(plan.problem)}"
    if plan.choices[0].act is PlanAct.WAIT:
        words = words.replace(" now", " for now" * plan.problem.reaches())
    return f"{words[0].upper()}{words[1:]}{_why(plan)}."


def _why(plan: BestPlan) -> str:
    """A reason is given only for advice that would otherwise surprise."""
    best, *others = plan.choices
    if is_free(plan.problem, best):
        return ", as it is free"
    if best.act is not PlanAct.WAIT:
        turns = _turns_taken(plan.problem, best) or 1
        return f", which takes {turns} turns" * (turns > 1)
    if any(other.first_turn_damage > ROUNDING for other in others):
        return f", to save {plan.problem.scenario.round_name}s for a better shot"
    return f" until {_first_foe(plan.problem)} is within reach" * (not plan.problem.reaches())


def _move(problem: Problem) -> str:
    gap = problem.scenario.at_targets([0]).shown("range")
    when, is_ = (f" {_when(problem)}", "will be") if problem.starts_in else ("", "is")
    move = "Keep fleeing" if problem.is_fleeing else "Close in"
    return f"{move}{when}: {_first_foe(problem)} {is_} {gap} away, and out of reach."


def _why_nothing_is_fired(plan: BestPlan) -> str:
    problem, scenario = plan.problem, plan.problem.scenario
    if any(choice.mean_damage for choice in plan.choices):
        return f"Hold fire: no shot from here is worth its {scenario.round_name}s."
    if problem.has_no_rounds:
        return f"You have no {scenario.round_name}s left."
    best = plan.choices[0]
    if best.act in (PlanAct.RELOAD, PlanAct.CLEAR):
        return f"{best.label} {_when(problem)}{_why(plan)}."
    return f"Nothing that you can do {_within(plan)} hurts {_first_foe(problem)}."


def what_it_brings(plan: BestPlan) -> str:
    problem = plan.problem
    if not plan.turns:
        return "Try fewer attacks, dice or foes."
    if not plan.hurts:
        return f"{'' if plan.is_to_move else _how_long(plan)} {_another_target(plan)}".strip()
    cost = f", for about {_rounds(problem, plan.mean_rounds)}" if plan.mean_rounds else ""
    if plan.mean_down < UNLIKELY:
        lost = f"about {round(plan.mean_damage):,}" if plan.mean_damage >= 1 else "under 1"
        feat = f"you deal {lost} damage {_within(plan)}{cost}"
        return f"Played well, {feat}. {_how_long(plan)}".strip()
    feat = _one_drops(plan) if problem.foes == 1 else _several_drop(plan)
    return f"Played well, {feat}{cost}."


def _another_target(plan: BestPlan) -> str:
    problem = plan.problem
    if problem.has_no_rounds:
        return ""
    if problem.reaches():
        return "Another target may do better." * (_has_others(problem) and not plan.long_haul)
    names = problem.names or ["Another foe"] * problem.foes
    near = (name for foe, name in enumerate(names) if problem.reaches(foe))
    return next((f"{name} is within reach." for name in near), "")


def _has_others(problem: Problem) -> bool:
    """There is another foe to turn to, unless all are known to be alike."""
    scenario = problem.scenario
    lists = (getattr(scenario, name) for name, f in scenario.live_fields.items() if f.per_target)
    return len(problem.names) > 1 or any(len(set(values)) > 1 for values in lists)


def _one_drops(plan: BestPlan) -> str:
    first, last = plan.mean_down_by_turn[0], plan.mean_down
    opening = f"{_first_foe(plan.problem)} drops"
    if plan.turns > 1 and first < _REMOTE:
        return f"{opening} by turn {plan.turns} in {chance_text(last)} of fights"
    at_once = f"{opening} {_first_turn(plan.problem)} in {chance_text(first)} of fights"
    if first >= _NEARLY_SURE or chance_text(first) == chance_text(last):
        return at_once
    return f"{at_once}, and by turn {plan.turns} in {chance_text(last)}"


def _several_drop(plan: BestPlan) -> str:
    problem, first, all_down = plan.problem, plan.mean_down_by_turn[0], plan.all_down_by_turn[-1]

    def on_average(mean: float, when: str) -> str:
        return f"on average {down_text(problem, mean)} of the {_number(problem.foes)} drop {when}"

    everyone = "both" if problem.foes == 2 else f"all {_number(problem.foes)}"
    cleared = f"{everyone} are down by turn {plan.turns} in {chance_text(all_down)} of fights"
    is_clearable = all_down >= UNLIKELY
    if plan.turns > 1 and first < _REMOTE:
        return cleared if is_clearable else on_average(plan.mean_down, f"by turn {plan.turns}")
    at_once = on_average(first, _first_turn(problem))
    if plan.turns == 1 or down_text(problem, first) == down_text(problem, plan.mean_down):
        return at_once
    later = f"{down_text(problem, plan.mean_down)} by turn {plan.turns}"
    return f"{at_once}, and {cleared if is_clearable else later}"


def _first_turn(problem: Problem) -> str:
    return "in that turn" if problem.starts_in else "this turn"


def _within(plan: BestPlan) -> str:
    return _first_turn(plan.problem) if plan.turns == 1 else f"in {plan.turns} turns"


def sentence(plan: BestPlan) -> str:
    return f"{what_to_do(plan)} {what_it_brings(plan)}".strip()


def is_free(problem: Problem, action: PlanAction) -> bool:
    return _turns_taken(problem, action) == 0


def _turns_taken(problem: Problem, action: PlanAction) -> int | None:
    turns = {
        PlanAct.RELOAD: problem.scenario.reload_turns,
        PlanAct.CLEAR: problem.scenario.clear_turns,
    }
    return turns.get(action.act)


def row_label(problem: Problem, action: PlanAction) -> str:
    return action.label + " (free)" * is_free(problem, action)


def next_step_lines(plan: BestPlan) -> list[str]:
    """There is one line for each outcome of the best choice that calls for something different."""
    steps = list(plan.next_steps if plan.hurts else ())
    # The last line speaks for all the rest, and so for those before it that say the same.
    while len(steps) > 1 and _advice(plan, steps[-2]) == _advice(plan, steps[-1]):
        del steps[-2]
    lines = []
    for step in steps:
        if step is steps[-1] and not step.stoppage:
            opening = "Otherwise" if len(steps) > 1 else _then(plan)
        else:
            opening = f"{_outcome(plan, step)},"
        lines.append(f"{opening} {_advice(plan, step)}.")
    return lines


def _then(plan: BestPlan) -> str:
    """A step is not promised as certain where the best choice may well end the fight."""
    ends_it = 1 - sum(step.chance for step in plan.next_steps)
    if min(ends_it, plan.all_down_by_turn[0]) < _REMOTE:
        return "Then"
    return f"If {_first_foe(plan.problem) if plan.problem.foes == 1 else 'any foe'} still stands,"


def left_out(plan: BestPlan) -> str:
    parts = ["return fire", "your own movement", *plan.problem.scenario.unplanned()]
    if plan.problem.uncounted:
        parts.append(counted(plan.problem.uncounted, "more foe"))
    return (
        "Each choice is followed by the best play, and damage leaves out overkill. "
        f"The plan takes the hit points as known, and leaves out {listed(parts, 'and')}."
    )


def limits(plan: BestPlan) -> str:
    """It says what a finished plan could not fit into its budget, if anything."""
    notes = []
    if 0 < plan.turns < plan.problem.turns:
        notes.append(
            f"{plan.problem.turns} turns are too much to work out, "
            f"so this plan is for {counted(plan.turns, 'turn')}."
        )
    if plan.is_narrowed:
        notes.append("Only the next attack may be split, as more is too much to work out.")
    return " ".join(notes)


def _advice(plan: BestPlan, step: NextStep) -> str:
    words = phrase(plan.problem, step.action)
    if not step.is_same_turn:
        words += " next turn"
    elif step.action.act is PlanAct.WAIT and step.action != CLOSE_IN:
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
    less = " or less" * (step.most_hp != 1)
    return f"If {_first_foe(plan.problem)} has {step.most_hp:,} hp{less} left"


def _how_long(plan: BestPlan) -> str:
    problem, haul = plan.problem, plan.long_haul
    if haul is None:
        return ""
    opening = f"Dropping {_first_foe(problem)} takes about"
    if haul.runs_out:
        have = problem.scenario.loaded + (problem.spares or 0)
        needed = _rounds(problem, haul.rounds) + " at this range" * haul.is_moving
        return f"{opening} {needed}, and you have {have:,}." * bool(have)
    turns = counted(max(1, round(haul.turns)), "turn")
    if haul.waits:
        return f"{opening} {turns}, if you wait for it to come closer."
    if haul.is_moving:
        return f"{opening} {turns}, if it stays where it is."
    return f"{opening} {turns}{' at this range' * bool(haul.rounds)}."


def _first_foe(problem: Problem) -> str:
    if problem.names:
        return problem.names[0]
    return "the target" if problem.foes == 1 else "the first foe"


def _rounds(problem: Problem, mean: float) -> str:
    return counted(max(1, round(mean)), problem.scenario.round_name)


def _number(count: int) -> str:
    return _NUMBERS.split()[count]
