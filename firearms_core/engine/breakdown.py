"""A plan is put into words: what to roll, and where each modifier comes from."""

from dataclasses import dataclass

from ..text import counted, signed
from .plan import Attack, Check, Critical, Damage, Plan, Shot, Term

HOUSE = "house value"
"""This marks a figure that we made up, because the source gives none."""
HOUSE_RULE = "house rule"
"""This marks a figure that the group has changed."""
SIGNS = {HOUSE: "*", HOUSE_RULE: "†"}
"""These stand for the marks where there is no room for words."""


@dataclass(frozen=True)
class Line:
    """A line stands for `count` identical rolls of attack number `attack`, counted from 1."""

    attack: int
    label: str
    shot: Shot
    count: int
    fired: bool


def lines(plan: Plan) -> list[Line]:
    return [
        Line(number, attack.label, shot, attack.shots.count(shot), number <= len(plan.attacks))
        for number, attack in enumerate(plan.attacks + plan.unfired, 1)
        for shot in dict.fromkeys(attack.shots)
    ]


def to_hit_line(plan: Plan) -> str:
    return "/".join(signed(shot.to_hit) for shot in plan.shots)


def marked(text: str, mark: str) -> str:
    return f"{text} ({mark})" if mark else text


def term_text(term: Term) -> str:
    return marked(f"{signed(term.value)} {term.label}", term.mark)


def terms_text(terms: tuple[Term, ...]) -> str:
    return ", ".join(map(term_text, terms))


def damage_dice(plan: Plan) -> str:
    """An ordinary hit has these dice, in several sets where the targets' differ."""
    return " / ".join(dict.fromkeys(str(shot.damage.dice) for shot in plan.shots))


def damage_text(shot: Shot) -> str:
    """It says all that a hit can do, such as "2d6 a hit; critical on 20, if confirmed: 4d6"."""
    parts = [f"{_bullet(shot.damage)} a hit"]
    if burst := shot.burst:
        lands = f"1 more for every {burst.step} over AC, up to {burst.size}"
        parts = [
            f"{_bullet(shot.damage)} for the first bullet",
            f"{marked(lands if burst.step else f'all {burst.size} land', burst.mark)}, "
            f"each further one {_bullet(burst.further)}",
        ]
    if critical := shot.critical:
        deals = f": {_bullet(critical.damage)}" if critical.threat else ""
        parts.append(critical_text(critical) + deals)
    if shot.miss_chance:
        parts.append(f"concealment turns {shot.miss_chance}% of hits into misses")
    return "; ".join(parts)


def reminders(plan: Plan) -> list[str]:
    """A player needs these besides the bonus and the dice, to read a roll without an AC."""
    found = []
    for shot in plan.shots:
        if (burst := shot.burst) and burst.step:
            found.append(f"one more bullet for every {burst.step} over, up to {burst.size}")
        elif burst:
            found.append(f"a hit lands all {burst.size} bullets")
        if burst and burst.further.dice != shot.damage.dice:
            found.append(f"{burst.further.dice} for each further bullet")
        if shot.damage.reduction:
            found.append(f"less {shot.damage.reduction} DR a hit")
        if (critical := shot.critical) and critical.threat:
            found.append(f"{critical_text(critical)}: {critical.damage.dice} damage")
        if shot.stoppage:
            found.append(f"{shot.stoppage.outcome} on {shot.damage.dice.highest} damage")
        if shot.miss_chance:
            found.append(f"a hit is lost on {shot.miss_chance} or less on d100")
    return list(dict.fromkeys(found))


def critical_text(critical: Critical) -> str:
    if critical.threat is None:
        return marked("no criticals", critical.mark)
    rolls = "20" if critical.threat == 20 else f"{critical.threat}-20"
    proviso = ", if confirmed" * critical.needs_confirming
    proviso += ", if the total reaches AC" * critical.needs_to_reach_ac
    return marked(f"critical on {rolls}{proviso}", critical.mark)


def check_text(check: Check) -> str:
    if check.roll_under:
        return f"d20 at or under {check.needed}"
    needed = marked(str(check.needed), check.mark)
    return f"d20{signed(check.bonus)} against {needed} ({terms_text(check.terms)})"


def checks(plan: Plan) -> list[Check]:
    """These rolls may follow the attacks."""
    return [stance.check for follow_up in plan.follow_ups for stance in follow_up.stances]


def unfired_text(unfired: tuple[Attack, ...]) -> str:
    return f"{counted(len(unfired), 'attack')} not fired: too few loaded."


def _bullet(damage: Damage) -> str:
    floor = f" (at least {damage.minimum})" if damage.dice.lowest < damage.minimum else ""
    armour = f" less {damage.reduction} DR" if damage.reduction else ""
    return f"{damage.dice}{floor}{armour}"
