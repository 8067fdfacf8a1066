"""An attack that the advice chose is kept among the answers of its roll."""

from collections.abc import Callable
from dataclasses import dataclass

from ..combat import Values
from ..errors import InputError
from ..reading import link
from .state import Answer, Fight

STOP = "stop"
_PREFIX = "advice:"


@dataclass(frozen=True)
class AdvisedAttack:
    targets: tuple[int, ...]
    tactics: Values


Adviser = Callable[[Fight], AdvisedAttack | None]
"""Given the fight after an attack, it chooses the next one of that turn, or None to stop."""


def is_advice(answer: Answer) -> bool:
    return isinstance(answer, str) and answer.startswith(_PREFIX)


def as_answer(fight: Fight, attack: AdvisedAttack | None) -> str:
    if attack is None:
        return _PREFIX + STOP
    fields = fight.rule_set.fields
    tactics = ((name, fields[name].kind.write(value)) for name, value in attack.tactics.items())
    return _PREFIX + link.encode([("at", "/".join(map(str, attack.targets))), *tactics])


def from_answer(fight: Fight, answer: Answer) -> AdvisedAttack | None:
    if answer in (STOP, _PREFIX + STOP):
        return None
    typed = dict(link.decode(str(answer).removeprefix(_PREFIX)))
    others = {str(number): number for number in fight.creatures if number != fight.shooter_id}
    targets = tuple(others.get(each, 0) for each in typed.pop("at", "").split("/"))
    fields = fight.rule_set.fields
    if not (all(targets) and all(name in fields and fields[name].tactic for name in typed)):
        raise InputError("roll", "that is not an attack that can be made.")
    return AdvisedAttack(targets, fight.rule_set.read_values(typed))
