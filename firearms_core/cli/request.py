"""A command declares its settings, and is handed a request when it runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..scenario import Scenario
from ..schema import Field, Owner


@dataclass(frozen=True)
class Setting:
    """A setting is a flag of the command itself. One with no `placeholder` takes no value."""

    name: str
    placeholder: str | None
    help: str
    repeats: bool = False


@dataclass(frozen=True)
class Command:
    help: str
    run: Callable[["Request"], str | bytes]
    settings: tuple[Setting, ...]
    takes_a_shot: bool = True
    """It takes a weapon and every field. Any other command takes only the house rules."""
    file: str = ""
    """A command that takes a file after the rules says here what the file holds."""

    def fields(self, rule_set: type[Scenario]) -> Mapping[str, Field[Any]]:
        return rule_set.fields if self.takes_a_shot else rule_set.fields_of(Owner.HOUSE)


@dataclass(frozen=True)
class Request:
    command: Command
    rule_set: type[Scenario]
    fields: Mapping[str, object]
    settings: Mapping[str, Sequence[str]]
    file: str = ""
    names_rules: bool = False

    def setting(self, name: str) -> str | None:
        return self.settings[name][0] if name in self.settings else None


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
