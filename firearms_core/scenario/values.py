"""A scenario's values are the gun's figures, with what was given laid over them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, Self, TypeVar

from ..engine import HOUSE, HOUSE_RULE, breakdown
from ..errors import InputError, UnknownArmour
from ..schema import (
    FEET,
    FEET_PER_SQUARE,
    UNITS,
    Distance,
    Field,
    GunType,
    Length,
    Owner,
    Record,
    Unit,
    UnknownAC,
    settled_ac,
    single_kind,
)
from . import common_fields as common
from . import dying
from .blows import Blow

T = TypeVar("T")


class ScenarioValues(Record):
    """It declares the fields that every rule set has, and describes any field's value."""

    gun_types: ClassVar[dict[str, GunType]]

    name = common.NAME
    ammunition = common.AMMUNITION
    capacity = common.capacity()
    plain = common.PLAIN
    also = common.ALSO
    reach = common.reach(FEET)
    range = common.distance(30, FEET)
    ac = common.armour_class(15)
    hp = common.HP
    cover = common.cover(4)
    concealment = common.CONCEALMENT
    modifier = common.MODIFIER
    flee = common.flee(FEET)
    effects = common.EFFECTS
    target_effects = common.TARGET_EFFECTS
    loaded = common.LOADED
    reload_turns = common.RELOAD_TURNS
    clear_turns = common.CLEAR_TURNS
    dead_at = dying.dead_at(dying.NEVER)
    units = common.units("feet")

    gun_type: GunType
    given: Mapping[str, Any]

    def __init__(self, gun_type: GunType, given: Mapping[str, Any]) -> None:
        given = {name: value for name, value in given.items() if value is not None}
        unnamed = {"name": "Plain attack"} if "plain" in given else {}
        figures = self._figures(gun_type, "plain" in given)
        super().__init__({**figures, **unnamed, **given, "gun_type": gun_type, "given": given})
        if self.is_plain:
            vars(self).setdefault("range", self.usual("range"))
        for name, field in self.gun_fields().items():
            if field.default is None and name not in vars(self):
                raise InputError(name, f"a gun of your own needs this. {field.help}")

    def with_values(self, values: Mapping[str, object]) -> Self:
        """None puts a field back to its default."""
        return type(self)(self.gun_type, {**self.given, **values})

    def changed(self, typed: Mapping[str, object]) -> Self:
        """It works as `with_values` does, but takes the values as they are typed."""
        return self.with_values(self.read_values(typed))

    def at_targets(self, places: Sequence[int]) -> Self:
        """Only these targets are kept. They count from 0."""
        values: dict[str, object] = {
            name: tuple(one_of(self.given[name], place) for place in places)
            for name, field in self.fields.items()
            if field.per_target and len(self.given.get(name, ())) > 1
        }
        count = {"targets": len(places)} if "targets" in self.fields else {}
        return self.with_values(values | count)

    @classmethod
    @cache
    def fields_of(cls, *owners: Owner) -> Mapping[str, Field[Any]]:
        return {name: field for name, field in cls.fields.items() if field.owner in owners}

    @classmethod
    def gun_fields(cls) -> Mapping[str, Field[Any]]:
        return cls.fields_of(Owner.GUN_TYPE)

    def given_to(self, *owners: Owner) -> dict[str, Any]:
        fields = self.fields_of(*owners)
        return {name: value for name, value in self.given.items() if name in fields}

    @property
    def is_plain(self) -> bool:
        """A plain attack, such as a bite or a knife, has no ammunition, jam, recoil or range."""
        return "plain" in self.given

    @property
    def has_unknown_ac(self) -> bool:
        """It then has a plan but no odds: `over_ac` gives those at each AC."""
        return any(isinstance(settled_ac(ac), UnknownAC) for ac in self.ac)

    def check_ac_known(self) -> None:
        if self.has_unknown_ac:
            raise UnknownArmour

    @property
    def is_built_in(self) -> bool:
        return self.gun_types.get(self.gun_type.id) is self.gun_type

    @property
    def target_count(self) -> int:
        return getattr(self, "targets", 1)

    @property
    def attack_count(self) -> int:
        return len(self.bonuses) + (len(self.also) if self.is_plain else 0)

    @property
    def blows(self) -> list[Blow]:
        """These are all the rolls of a plain attack, in order."""
        critical = {name: getattr(self, name) for name in _CRITICAL if name in self.fields}
        own = [Blow(self.name, bonus, self.plain, **critical) for bonus in self.bonuses]
        return [*own, *(replace(blow, name=blow.name or self.name) for blow in self.also)]

    @classmethod
    def blow_values(cls, first: Blow, *others: Blow) -> dict[str, object]:
        """A plain attack with these values makes these blows."""
        attack = (first.bonus,) if cls.fields["attack"].per_attack else first.bonus
        critical = {name: getattr(first, name) for name in _CRITICAL if name in cls.fields}
        values = {"name": first.name, "attack": attack, "plain": first.damage, **critical}
        return values | ({"also": others} if others else {})

    def attack_values(self, numbers: Sequence[int]) -> dict[str, object]:
        """The values leave only these attacks, counted from 0. One may repeat."""
        if self.is_plain and self.also:
            blows = self.blows
            return {"also": None} | self.blow_values(*(blows[number] for number in numbers))
        lists = {name: getattr(self, name) for name, f in self.fields.items() if f.per_attack}
        return {
            name: tuple(one_of(each, number) for number in numbers)
            for name, each in lists.items()
            if len(each) == self.attack_count > 1
        }

    @property
    def bonuses(self) -> tuple[int, ...]:
        attack: int | tuple[int, ...] = getattr(self, "attack", 0)
        return attack if isinstance(attack, tuple) else (attack,)

    def dormant(self) -> Mapping[str, str]:
        """Each field that does nothing now is given with the house rule that would switch it on."""
        return {}

    @cached_property
    def live_fields(self) -> dict[str, Field[Any]]:
        dormant, is_plain = self.dormant(), self.is_plain
        return {
            name: field
            for name, field in self.fields.items()
            if name not in dormant
            and (not is_plain or field.any_attack or field.owner in _NEVER_THE_GUNS)
        }

    def usual(self, name: str) -> object:
        """A field would hold this if it were not given."""
        if name == "range" and self.is_plain:
            return (self.reach,)
        figures = self._figures(self.gun_type, self.is_plain)
        return figures[name] if name in figures else self.fields[name].default_for(self)

    def tactics(self) -> dict[str, object]:
        """These values are the way of firing, with its defaults spelt out."""
        return {name: getattr(self, name) for name, f in self.live_fields.items() if f.tactic}

    def house_rules(self) -> dict[str, Field[Any]]:
        """Only those that are in force and differ from the book are returned."""
        return {
            name: field
            for name, field in self.live_fields.items()
            if field.owner is Owner.HOUSE and getattr(self, name) != self.usual(name)
        }

    def by_the_book(self, name: str) -> str:
        """A house rule that the group leaves alone has this value, in the group's units."""
        book = self.with_values(dict.fromkeys(self.fields_of(Owner.HOUSE)))
        return self.fields[name].shown(getattr(book, name), self.unit)

    def book_value(self, name: str) -> str:
        """The value is that of `by_the_book`, with a mark if no book gives it."""
        return breakdown.marked(self.by_the_book(name), HOUSE * self.fields[name].house)

    def plays_as(self, other: "ScenarioValues") -> bool:
        """The same house rules are in force in both, however each came to be set."""
        own = (name for name, field in self.live_fields.items() if field.owner is Owner.HOUSE)
        return all(getattr(self, name) == getattr(other, name) for name in own)

    def is_house(self, name: str) -> bool:
        """The field now shows a figure that we made up."""
        is_ours = self.fields[name].house or name in self.gun_type.house
        return is_ours and getattr(self, name) == self.usual(name)

    def mark(self, *names: str) -> str:
        """The mark goes beside a figure that these house rules make differ from the book's."""
        if any(getattr(self, name) != self.usual(name) for name in names):
            return HOUSE_RULE
        return HOUSE if any(self.fields[name].house for name in names) else ""

    @property
    def round_name(self) -> str:
        """Players call one round of this gun's ammunition by this name."""
        return "shell" if "gauge" in self.ammunition.lower() else "bullet"

    @property
    def unit(self) -> Unit:
        """Distances are shown in this unit."""
        return UNITS[self.units]

    @classmethod
    def range_kind(cls) -> Distance:
        kind = single_kind(cls.fields["range"].kind)
        assert isinstance(kind, Distance)
        return kind

    @classmethod
    def one_square(cls) -> int:
        """It is in the unit of `range`."""
        return FEET_PER_SQUARE // int(cls.range_kind().unit.feet)

    def feet(self, target: int) -> Length:
        return 0 if self.is_plain else one_of(self.range, target) * self.range_kind().unit.feet

    def spoken(self, length: Length) -> str:
        """A length in the unit of `range` is written in the group's units."""
        return self.range_kind().spoken(length, self.unit)

    def shown(self, name: str) -> str:
        """A reader sees a field's value with its unit, or by its label."""
        return self.fields[name].shown(getattr(self, name), self.unit)

    @classmethod
    @lru_cache(maxsize=256)
    def _figures(cls, gun_type: GunType, is_plain: bool) -> dict[str, Any]:
        """A plain attack takes none of the figures that count for it from the gun."""
        return {
            name: value
            for name, value in cls.read_values(gun_type.figures).items()
            if value is not None and not (is_plain and cls.fields[name].any_attack)
        }


_NEVER_THE_GUNS = (Owner.TARGET, Owner.HOUSE)
_CRITICAL = ("threat", "multiplier")


def one_of(values: Sequence[T], index: int) -> T:
    """A single value serves for every target or attack."""
    return values[index if len(values) > 1 else 0]
