"""A scenario's rolls become commands for a virtual tabletop's chat.

The programs agree on little beyond NdS+K, so hits, criticals and DR are left to the players. The
target's AC is not given away.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ..engine import D20, D100, Burst, Damage, Plan, breakdown
from ..scenario import Scenario
from ..schema import Dice
from . import escaping

MOST_AVRAE_COMMANDS = 20
"""`!multiline` passes over any more without a word."""
MOST_DISCORD_CHARACTERS = 2000


@dataclass(frozen=True)
class Chat:
    label: str
    messages: Callable[[Scenario], list[str]]
    """Each is pasted by itself."""


@dataclass(frozen=True)
class _Throw:
    """Each label opens with a word of ours, so that none can be read as more of the dice."""

    dice: Dice
    label: str
    times: int = 1


def _throws(scenario: Scenario, name: str = "") -> list[_Throw]:
    """The gun's `name` is said once: on every line, a long one would overrun a Discord message."""
    plan = scenario.plan
    return [*_attacks(scenario, name), *_concealment(plan), *_damage(plan), *_checks(plan)]


def _attacks(scenario: Scenario, name: str) -> Iterator[_Throw]:
    plan = scenario.plan
    for position, line in enumerate(line for line in breakdown.lines(plan) if line.fired):
        parts = [f"To hit with {name}" if name and not position else "To hit"]
        if not scenario.is_plain:
            parts.append(line.label.lower())
        if len(plan.attacks) > 1:
            parts.append(f"attack {line.attack}")
        if len(plan.hit_points) > 1:
            parts.append(f"target {line.shot.target + 1}")
        parts += _marks(term.mark for term in line.shot.terms)
        if (burst := line.shot.burst) and burst.mark:
            parts.append(breakdown.marked(_landing(burst), burst.mark))
        yield _Throw(D20.plus(line.shot.to_hit), ", ".join(parts), line.count)


def _marks(marks: Iterable[str]) -> list[str]:
    return [f"with a {mark}" for mark in dict.fromkeys(marks) if mark]


def _landing(burst: Burst) -> str:
    return f"1 more bullet for every {burst.step} over AC" if burst.step else "all bullets land"


def _concealment(plan: Plan) -> Iterator[_Throw]:
    """Each roll to hit has its own throw."""
    concealed = Counter((shot.target, shot.miss_chance) for shot in plan.shots if shot.miss_chance)
    for (target, chance), rolls in concealed.items():
        whose = f" of target {target + 1}" if len(plan.hit_points) > 1 else ""
        yield _Throw(D100, f"Concealment{whose}, a hit is lost on {chance} or under", rolls)


def _damage(plan: Plan) -> list[_Throw]:
    differs = len({shot.damage.dice for shot in plan.shots}) > 1
    throws = []
    for number, shot in enumerate(plan.shots, 1):
        whose = f"on target {shot.target + 1}" if plan.rounds else f"of attack {number}"
        whom = f" {whose}" if differs else ""
        critical, which = shot.critical, f"each hit{whom}"
        if critical and not critical.threat:
            which += f", {breakdown.critical_text(critical)}"
        throws.append(_bullet(shot.damage, which))
        if shot.burst and shot.burst.further.dice != shot.damage.dice:
            throws.append(_bullet(shot.burst.further, "each further bullet of a burst"))
        if critical and critical.threat and critical.mark:
            when = breakdown.critical_text(critical)
            throws.append(_bullet(critical.damage, f"a {when}{whom}"))
    return list(dict.fromkeys(throws))


def _bullet(damage: Damage, which: str) -> _Throw:
    floor = f", at least {damage.minimum}" if damage.dice.lowest < damage.minimum else ""
    return _Throw(damage.dice, f"Damage for {which}{floor}")


def _checks(plan: Plan) -> Iterator[_Throw]:
    for check in (follow_up.stance.check for follow_up in plan.follow_ups):
        needs = f"{check.needed} or {'under' if check.roll_under else 'more'}"
        marks = _marks([check.mark, *(term.mark for term in check.terms)])
        yield _Throw(D20.plus(check.bonus), ", ".join([check.label, f"needs {needs}", *marks]))


def _name(scenario: Scenario, as_text: Callable[[str], str]) -> str:
    return as_text(_defused(escaping.one_line(scenario.name)))


def _defused(name: str) -> str:
    """Whatever would open an inline roll, query, macro, link or mention is broken up.

    Escapes alone would not do: Roll20 undoes them when a macro is reopened, and Discord finds
    @everyone behind a backslash.
    """
    return re.sub(r"\[(?=\[)|[?%&](?=\{)|[@#](?=\S)|:(?=/)", rf"\g<0>{escaping.UNSEEN}", name)


def _as_entities(name: str) -> str:
    return escaping.entities(r"""[&<>\[\]{}|@#%?*`\\"$]""", name)


def _for_discord(name: str) -> str:
    # Avrae rolls with advantage or disadvantage if it finds either word anywhere on the line.
    return re.sub(r"\b(a(?=dv\b)|d(?=is\b))", rf"\1{escaping.UNSEEN}", escaping.markdown(name))


def _one_by_one(throws: Iterable[_Throw]) -> Iterator[_Throw]:
    return (throw for throw in throws for _ in range(throw.times))


def _roll20(scenario: Scenario) -> list[str]:
    throws = _one_by_one(_throws(scenario, _name(scenario, _as_entities)))
    return ["\n".join(f"/r {throw.dice} \\ {throw.label}" for throw in throws)]


def _foundry(scenario: Scenario) -> list[str]:
    """Foundry makes one message of the lines, and keeps only the first label after a #.

    So that label names the gun, and each roll has its own in brackets, as part of its formula.
    """
    first, *rest = (f"/r {throw.dice}[{throw.label}]" for throw in _one_by_one(_throws(scenario)))
    return ["\n".join([f"{first} # Attack with {_name(scenario, _as_entities)}", *rest])]


def _avrae(scenario: Scenario) -> list[str]:
    commands = (
        f"{f'!rr {throw.times}' if throw.times > 1 else '!r'} {throw.dice} {throw.label}"
        for throw in _throws(scenario, _name(scenario, _for_discord))
    )
    messages: list[str] = []
    for command in commands:
        if not messages or not _has_room(messages[-1], command):
            messages.append("!multiline")
        messages[-1] += f"\n{command}"
    return messages


def _has_room(message: str, command: str) -> bool:
    is_short = len(f"{message}\n{command}") <= MOST_DISCORD_CHARACTERS
    return is_short and message.count("\n") < MOST_AVRAE_COMMANDS


CHATS: dict[str, Chat] = {
    "roll20": Chat("Roll20", _roll20),
    "foundry": Chat("Foundry", _foundry),
    "avrae": Chat("Avrae", _avrae),
}
