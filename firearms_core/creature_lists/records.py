"""Creatures as a list gives them. None stands for what it does not say."""

from dataclasses import dataclass, replace

from ..schema import FEET_PER_SQUARE, Dice, GunType, Length


@dataclass(frozen=True)
class PlainAttack:
    """A bite, a knife or a bow."""

    name: str
    bonuses: tuple[int, ...]
    damage: Dice
    threat: int = 20
    multiplier: int = 2

    def as_dict(self) -> dict[str, object]:
        return {**vars(self), "bonuses": list(self.bonuses), "damage": str(self.damage)}


@dataclass(frozen=True)
class CarriedGun:
    gun_type: GunType
    bonuses: tuple[int, ...] = ()
    is_new: bool = False
    """No known gun has its name. `gun_type` is then an offer, with its estimates marked."""

    def as_dict(self) -> dict[str, object]:
        known = {"weapon": self.gun_type.id}
        offer = {"figures": dict(self.gun_type.figures), "estimated": sorted(self.gun_type.house)}
        attack = {"attack": list(self.bonuses)} if self.bonuses else {}
        return {"name": self.gun_type.name, **(offer if self.is_new else known), **attack}


@dataclass(frozen=True)
class CreatureRecord:
    name: str
    side: str | None = None
    hp: int | None = None
    ac: int | None = None
    dr: int | None = None
    initiative: int | None = None
    speed: Length | None = None
    """In feet."""
    attack: tuple[int, ...] = ()
    """Its bonuses with its first gun or, if it has none, with its first plain attack."""
    copies: int = 1
    guns: tuple[CarriedGun, ...] = ()
    attacks: tuple[PlainAttack, ...] = ()
    not_found: tuple[str, ...] = ()
    not_used: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()
    """Sentences on whatever was not taken just as it was written."""

    @property
    def weapon(self) -> str | None:
        """The id of its first gun that is already known."""
        return next((gun.gun_type.id for gun in self.guns if not gun.is_new), None)

    @property
    def squares(self) -> int | None:
        """Its speed as a fight keeps it."""
        return None if self.speed is None else min(100, self.speed // FEET_PER_SQUARE)

    def numbered(self) -> list["CreatureRecord"]:
        """One record for each copy. Only copies are numbered."""
        if self.copies == 1:
            return [self]
        numbers = range(1, self.copies + 1)
        return [replace(self, name=f"{self.name} {number}", copies=1) for number in numbers]

    def as_dict(self) -> dict[str, object]:
        """Only what was found, ready for JSON."""
        speed = self.speed
        found = {
            **{key: getattr(self, key) for key in ("name", "side", "hp", "ac", "dr", "initiative")},
            "speed": speed and (int(speed) if speed.denominator == 1 else float(speed)),
            "attack": list(self.attack),
            "weapon": self.weapon,
            "copies": self.copies if self.copies > 1 else None,
            "guns": [gun.as_dict() for gun in self.guns],
            "attacks": [attack.as_dict() for attack in self.attacks],
            **{key: list(getattr(self, key)) for key in ("not_found", "not_used", "guesses")},
        }
        return {key: value for key, value in found.items() if value not in (None, [])}
