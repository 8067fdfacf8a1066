"""A record is a creature as a list gives it. None stands for what the list does not say."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..schema import FEET_PER_SQUARE, BlowDamage, Dice, GunType, Length


@dataclass(frozen=True)
class PlainAttack:
    """A plain attack is made with anything but a gun: a bite, a knife or a bow."""

    name: str
    bonuses: tuple[int, ...]
    damage: BlowDamage
    threat: int = 20
    multiplier: int = 2
    reach: Length | None = None
    """It is in feet."""
    follows: bool = False
    """It is part of one full attack with the attack before it."""
    ranged: bool = False

    def as_dict(self) -> dict[str, object]:
        plain = {"bonuses": list(self.bonuses), "damage": str(self.damage)}
        flags = {"follows": self.follows or None, "ranged": self.ranged or None}
        return _found(vars(self) | plain | flags | {"reach": _feet(self.reach)})


@dataclass(frozen=True)
class CarriedGun:
    gun_type: GunType
    bonuses: tuple[int, ...] = ()
    is_new: bool = False
    """No known gun has its name. `gun_type` is then an offer, with its estimates marked."""
    damage_bonus: Dice | None = None
    """The creature adds this to the gun's own dice."""

    def as_dict(self) -> dict[str, object]:
        known = {"weapon": self.gun_type.id}
        offer = {"figures": dict(self.gun_type.figures), "estimated": sorted(self.gun_type.house)}
        bonus = self.damage_bonus
        written = bonus and (str(bonus) if bonus.pool else bonus.flat)
        own = _found({"attack": list(self.bonuses), "damage_bonus": written})
        return {"name": self.gun_type.name, **(offer if self.is_new else known), **own}


@dataclass(frozen=True)
class CreatureRecord:
    name: str
    side: str | None = None
    hp: int | None = None
    ac: int | None = None
    dr: int | None = None
    initiative: int | None = None
    speed: Length | None = None
    """It is in feet."""
    attack: tuple[int, ...] = ()
    """The bonuses are those of its first gun or, if it has none, of its first plain attack."""
    copies: int = 1
    guns: tuple[CarriedGun, ...] = ()
    attacks: tuple[PlainAttack, ...] = ()
    reach: Length | None = None
    """It is in feet. Each melee attack with no reach of its own has this one already."""
    flat_footed: int | None = None
    """The creature has this AC while it is flat-footed."""
    mas: int | None = None
    """Mas is the massive damage threshold."""
    fort: int | None = None
    ref: int | None = None
    will: int | None = None
    place: Length | None = None
    """It is in feet, along the fight's line."""
    estimated: tuple[str, ...] = ()
    """These figures were worked out from others, as hit points are from Hit Dice."""
    not_found: tuple[str, ...] = ()
    not_used: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()
    """These sentences name whatever was not taken just as it was written."""

    @property
    def weapon(self) -> str | None:
        """This is the id of the creature's first gun that is already known."""
        return next((gun.gun_type.id for gun in self.guns if not gun.is_new), None)

    @property
    def full_attacks(self) -> list[list[PlainAttack]]:
        """Each list holds the plain attacks that are made together."""
        groups: list[list[PlainAttack]] = []
        for attack in self.attacks:
            if not attack.follows:
                groups.append([])
            groups[-1].append(attack)
        return groups

    @property
    def squares(self) -> int | None:
        """A fight keeps a speed in whole squares."""
        return None if self.speed is None else min(100, self.speed // FEET_PER_SQUARE)

    def numbered(self) -> list["CreatureRecord"]:
        """Each copy has one record. Only copies are numbered."""
        if self.copies == 1:
            return [self]
        numbers = range(1, self.copies + 1)
        return [replace(self, name=f"{self.name} {number}", copies=1) for number in numbers]

    def as_dict(self) -> dict[str, object]:
        """It has only what was found, ready for JSON."""
        found = {
            **{key: getattr(self, key) for key in ("name", "side", "hp", "ac", "dr", "initiative")},
            **{key: getattr(self, key) for key in ("flat_footed", "mas", "fort", "ref", "will")},
            "speed": _feet(self.speed),
            "reach": _feet(self.reach),
            "place": _feet(self.place),
            "attack": list(self.attack),
            "weapon": self.weapon,
            "copies": self.copies if self.copies > 1 else None,
            "guns": [gun.as_dict() for gun in self.guns],
            "attacks": [attack.as_dict() for attack in self.attacks],
            "estimated": list(self.estimated),
            **{key: list(getattr(self, key)) for key in ("not_found", "not_used", "guesses")},
        }
        return _found(found)


def _feet(length: Length | None) -> float | None:
    if length is None:
        return None
    return int(length) if length.denominator == 1 else float(length)


def _found(values: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if value not in (None, [])}
