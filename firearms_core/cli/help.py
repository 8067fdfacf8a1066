import argparse
from collections.abc import Mapping
from typing import Any

from ..engine import HOUSE
from ..reading import read_scenario
from ..rules import DEFAULT_RULES, RULE_SETS
from ..scenario import Scenario
from ..schema import Choice, Dice, Distance, Field, Flag, Owner, single_kind
from ..text import listed
from .layout import table
from .request import Command, flag


def overview(commands: Mapping[str, Command]) -> str:
    def indented(rows: Mapping[str, str]) -> str:
        return table([(f"  {name}", text) for name, text in rows.items()], left=(0, 1))

    return "\n".join(
        [
            "usage: firearms COMMAND [RULES] [--field=value ...]",
            "",
            "commands:",
            indented({name: command.help for name, command in commands.items()}),
            "",
            f"rules ({DEFAULT_RULES} if left out):",
            indented({rules: rule_set.title for rules, rule_set in RULE_SETS.items()}),
            "",
            "For the fields: firearms COMMAND RULES --help",
            "For the version: firearms --version",
        ]
    )


def command_help(name: str, command: Command, rule_set: type[Scenario]) -> str:
    rules = rule_set.rules
    takes = " FILE" * bool(command.file) + " [--field=value ...]" * command.takes_a_shot
    others = listed(other for other in RULE_SETS if other != rules)
    parser = argparse.ArgumentParser(
        usage=f"firearms {name} {rules}{takes} [options]",
        description=f"{command.help} Rules: {rule_set.title}.",
        epilog=f"For the other rules, put {others} in place of {rules}.",
    )
    if command.file:
        parser.add_argument("FILE", help=command.file)
    for setting in command.settings:
        _describe(parser, setting.name, setting.placeholder, setting.help)
    shot = parser.add_argument_group("the shot")
    groups = {
        Owner.GUN_TYPE: parser.add_argument_group("the gun"),
        Owner.HOUSE: parser.add_argument_group("house rules", "Each default is the book's."),
    }
    if command.takes_a_shot:
        groups[Owner.GUN_TYPE].description = "Each figure overrides the weapon's own."
        weapon = f"A name or id from `firearms weapons {rules}`, or custom."
        default = f"Default: {rule_set.default_weapon}."
        _describe(groups[Owner.GUN_TYPE], "weapon", "GUN", f"{weapon} {default}")
    book = read_scenario({"rules": rules})
    for field in command.fields(rule_set).values():
        placeholder = None if isinstance(single_kind(field.kind), Flag) else "VALUE"
        _describe(groups.get(field.owner, shot), field.name, placeholder, _field_help(field, book))
    return parser.format_help()


def _describe(group: Any, name: str, placeholder: str | None, help: str) -> None:
    how = {"metavar": placeholder} if placeholder else {"action": "store_true"}
    group.add_argument(flag(name), help=help.replace("%", "%%"), **how)


def _field_help(field: Field[Any], book: Scenario) -> str:
    sentences = [f"{field.label}.", field.help_for(book)]
    if isinstance(field.kind, Choice) and field.owner is Owner.HOUSE:
        sentences.append(f"Give {listed(field.kind.labels)}.")
    if switch := book.dormant().get(field.name):
        sentences.append(f"Needs {flag(switch)}.")
    return " ".join([*sentences, _default(field, book)]).strip()


def _default(field: Field[Any], book: Scenario) -> str:
    default = field.default
    if default is True:
        return f"On unless you give {flag(f'no_{field.name}')}."
    is_unset = default is False or default in ((None,), Dice(()))
    if field.owner is Owner.GUN_TYPE or callable(default) or is_unset:
        return ""
    has_unit = isinstance(single_kind(field.kind), Distance)
    value = book.shown(field.name) if has_unit else book.text(field.name)
    return f"Default: {value}{f', a {HOUSE}' if field.house else ''}."
