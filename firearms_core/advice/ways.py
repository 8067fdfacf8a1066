"""Each way to fire a gun becomes the scenario that is really fired."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..combat import outlook
from ..errors import OutOfRounds
from ..scenario import Condition, Option, Scenario


@dataclass(frozen=True)
class Way:
    """A way is one option of the present gun, or a pinned scenario."""

    option: Option
    declared: Scenario
    """It has the option chosen, and everyone where they are now."""
    costs_turn: bool = False
    """This turn goes on preparing, so the shot is fired on the next."""
    present: bool = False
    pinned: bool = False
    next_turn: Scenario | None = None
    """A fight may know more of the shot a turn from now than the scenario does."""

    @property
    def fired(self) -> Scenario:
        if not (self.costs_turn and self.next_turn):
            return self.fired_from(self.declared)
        return _with_option(self.next_turn, self.option.changes)

    def fired_from(self, declared: Scenario) -> Scenario:
        if not self.costs_turn:
            return declared
        return outlook.next_turn(declared).with_values(declared.tactics())


def ways_to_fire(scenario: Scenario, next_turn: Scenario | None = None) -> Iterator[Way]:
    """These are the ways that the load can feed, even if it cannot feed the declared one."""
    shortage = None
    try:
        scenario.check()
    except OutOfRounds as fault:
        shortage = fault
    found = []
    for way in _legal_ways(scenario, next_turn):
        found.append(way)
        yield way
    if shortage and not found:
        raise shortage
    if not shortage and not any(way.present for way in found):
        yield Way(chosen_option(scenario), _spelt_out(scenario), present=True)


def pinned_way(scenario: Scenario, label: str) -> Way:
    option = Option(label, scenario.tactics(), _preparation_made(scenario))
    return Way(option, _spelt_out(scenario), pinned=True)


def chosen_option(scenario: Scenario) -> Option:
    """The way of firing that a scenario declares may not be among its options."""
    if listed := next((each for each in _options(scenario) if _chooses(scenario, each)), None):
        return listed
    # Each attack may have a different mode, for one.
    tactics = scenario.tactics()
    chosen = "/".join(scenario.text(name) for name, value in tactics.items() if value)
    phrase = f"firing as set ({chosen})"
    return Option(f"As set: {chosen}", tactics, _preparation_made(scenario), phrase)


def _with_option(scenario: Scenario, changes: Mapping[str, object]) -> Scenario:
    """An option may fire at fewer targets than are declared; it then takes the first ones."""
    chosen = scenario.with_values(changes)
    is_narrower = chosen.target_count < scenario.target_count
    return chosen.at_targets(range(chosen.target_count)) if is_narrower else chosen


def _preparation_made(scenario: Scenario) -> Condition | None:
    """The turn before was spent on this condition."""
    held = {f.condition for n, f in scenario.live_fields.items() if getattr(scenario, n) is True}
    return next((c for c in scenario.conditions().values() if c.start and c.name in held), None)


def _options(scenario: Scenario) -> Iterator[Option]:
    if scenario.is_plain:
        return iter([Option(scenario.name, {}, phrase="the attack")])
    return scenario.options()


def _legal_ways(scenario: Scenario, next_turn: Scenario | None) -> Iterator[Way]:
    made = _preparation_made(scenario)
    for option in _options(scenario):
        declared = _with_option(scenario, option.changes)
        costs_turn = option.preparation not in (None, made)
        way = Way(option, declared, costs_turn, _chooses(scenario, option), next_turn=next_turn)
        if way.fired.can_fire():
            yield way


def _spelt_out(scenario: Scenario) -> Scenario:
    """The tactics are written out, so that no default shifts from turn to turn."""
    return scenario.with_values(scenario.tactics())


def _chooses(scenario: Scenario, option: Option) -> bool:
    def distinct(value: object) -> set[object]:
        return set(value) if isinstance(value, tuple) else {value}

    return all(
        distinct(getattr(scenario, name)) == distinct(value)
        for name, value in option.changes.items()
    )
