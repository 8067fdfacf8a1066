"""The words of a command line become a request.

The rules may be named anywhere on the line, so argparse first reads it whole, with no regard to
them. What does not belong is then refused, in the library's words.
"""

import argparse
import re
from collections.abc import Mapping, Sequence
from typing import Any

from .. import __version__
from ..errors import InputError
from ..reading import check_known, field_name, named_fields, read_rules
from ..rules import RULE_SETS
from ..scenario import Scenario
from ..schema import Flag, single_kind
from ..text import folded, listed, quoted, suggestion
from .help import command_help, overview
from .request import Command, Request, Setting, flag

Flags = list[tuple[str, str | None]]

_SPELLINGS = {"armory": "armoury"}
_YES_OR_NO = {
    name
    for rule_set in RULE_SETS.values()
    for name, field in rule_set.fields.items()
    if isinstance(single_kind(field.kind), Flag)
}


def parse(argv: Sequence[str], commands: Mapping[str, Command]) -> Request | str:
    """The result is a request, or the text of the help or version that was asked for."""
    words, flags = _read(_respelt(argv), commands)
    if ("version", None) in flags:
        return f"firearms {__version__}"
    wants_help = ("help", None) in flags
    if words[:1] == ["help"]:
        words, wants_help = words[1:], True
    if not words and (wants_help or not flags):
        return overview(commands)
    name = _command_name(words.pop(0) if words else "", commands)
    command = commands[name]
    file = words.pop() if command.file and words and not _names_rules(words[-1]) else ""
    if len(words) > 1:
        raise InputError(
            "command",
            f"{quoted(words[1])} belongs to no flag. Write --field=value, "
            "with quotes around a value that has spaces.",
        )
    named = [*words, *(value for given, value in flags if given == "rules")]
    rule_set = _rule_set(named)
    if wants_help:
        return command_help(name, command, rule_set)
    settings, fields = _sorted(flags, command, rule_set, commands)
    if command.file and not file:
        raise InputError("file", f"none is given. Write `firearms {name} {rule_set.rules} FILE`.")
    return Request(command, rule_set, fields, settings, file, bool(named))


def _respelt(argv: Sequence[str]) -> list[str]:
    """argparse knows only one spelling of a flag, and would take -1/-6 for another flag.

    >>> _respelt(["--Damage_Bonus=2", "--attack", "-1/-6"])
    ['--damage-bonus=2', '--attack=-1/-6']
    """
    words: list[str] = []
    for word in ("--help" if word == "-h" else word for word in argv if word != "--"):
        if word.startswith("--"):
            typed, equals, value = word[2:].partition("=")
            name = field_name(typed) or "_"
            words.append(flag(_SPELLINGS.get(name, name)) + equals + value)
        elif re.match("-.", word) and words and re.fullmatch("--[^=]+", words[-1]):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


class _Collect(argparse.Action):
    """Each flag is kept in the order given, so that one given twice can be refused."""

    def __call__(self, parser: Any, found: Any, value: Any, spelling: str | None = None) -> None:
        if self.dest in _YES_OR_NO and isinstance(value, str) and _names_rules(value):
            # The value names the rules, as in `--aim eldritch`.
            found.given.append(("rules", value))
            value = self.const
        found.given.append((self.dest, value if isinstance(value, str) else self.const))


def _read(argv: Sequence[str], commands: Mapping[str, Command]) -> tuple[list[str], Flags]:
    """The result is the bare words, and each flag with its value."""
    settings = (setting for command in commands.values() for setting in command.settings)
    switches = {"help", "version", *(s.name for s in settings if s.placeholder is None)}
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    # Only the flags on the line are declared, unknown ones too: the library explains those.
    for spelling in {word.partition("=")[0] for word in argv if word.startswith("--")}:
        name = field_name(spelling[2:])
        how: dict[str, Any] = {"dest": name, "nargs": 0 if name in switches else "?"}
        if name in _YES_OR_NO:
            how["const"] = "yes"
        elif name.startswith("no_") and name[3:] in _YES_OR_NO:
            how = {"dest": name[3:], "nargs": 0, "const": "no"}
        parser.add_argument(spelling, action=_Collect, default=argparse.SUPPRESS, **how)
    try:
        found, words = parser.parse_known_args(argv, argparse.Namespace(given=[]))
    except argparse.ArgumentError as fault:
        # Every value is optional here, so the only fault left is one given to a switch.
        spelling = fault.argument_name or ""
        raise InputError(
            field_name(spelling[2:]), f"it takes no value. Write {spelling} alone."
        ) from None
    return words, found.given


def _names_rules(word: str) -> bool:
    return word.lower() in RULE_SETS


def _command_name(typed: str, commands: Mapping[str, Command]) -> str:
    if typed.lower() in commands:
        return typed.lower()
    wrong = f"there is none called {quoted(typed)}." if typed else "none is given."
    hint = suggestion(typed[:40], {name: name for name in commands})
    raise InputError("command", wrong + (hint or f" Begin with {listed(commands)}."))


def _rule_set(named: Sequence[str | None]) -> type[Scenario]:
    """The rule set may be named twice, but not differently."""
    agreed = named_fields(("rules", read_rules(typed).rules) for typed in named)
    return read_rules(agreed.get("rules"))


def _sorted(
    flags: Flags, command: Command, rule_set: type[Scenario], commands: Mapping[str, Command]
) -> tuple[dict[str, list[str]], dict[str, object]]:
    """The command's own settings are parted from the scenario's fields."""
    own = {setting.name: setting for setting in command.settings}
    settings: dict[str, list[str]] = {}
    fields: list[tuple[str, object]] = []
    for name, value in flags:
        if name in own:
            _add_setting(settings.setdefault(name, []), own[name], value)
        elif name != "rules":
            _check_field(name, command, rule_set, commands)
            fields.append((name, _given(name, value)))
    return settings, named_fields(fields)


def _given(name: str, value: str | None) -> str:
    if value is None:
        raise InputError(name, f"give it a value, as in {flag(name)}=...")
    return value


def _add_setting(values: list[str], setting: Setting, value: str | None) -> None:
    values.append(_given(setting.name, value) if setting.placeholder else "")
    if not setting.repeats:
        named_fields((setting.name, given) for given in values)


def _check_field(
    name: str, command: Command, rule_set: type[Scenario], commands: Mapping[str, Command]
) -> None:
    if name in command.fields(rule_set):
        return
    if owners := [key for key, c in commands.items() if any(s.name == name for s in c.settings)]:
        takers = listed(f"`firearms {owner}`" for owner in owners)
        raise InputError(name, f"only {takers} takes it. Leave it out.")
    own = {setting.name: flag(setting.name) for setting in command.settings}
    if not command.takes_a_shot:
        takes = listed([*own.values(), f"the house rules of {rule_set.rules}"], "and")
        known = {folded(field): flag(field) for field in (*own, *command.fields(rule_set))}
        raise InputError(name, f"this command takes only {takes}.{suggestion(name[:40], known)}")
    try:
        check_known(rule_set, name)
    except InputError as fault:
        is_explained = "Did you mean" in fault.reason or any(
            name in other.fields for other in RULE_SETS.values()
        )
        if not is_explained and (hint := suggestion(name[:40], own)):
            raise InputError(name, f"there is no such flag.{hint}") from None
        raise
