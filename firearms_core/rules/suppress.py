"""These guns for 4e follow "Firing to Suppress", a post for the Gears and Gunpowder game.

The post's own rule is in `mechanics/suppression.py`. The host game's attack is here.
"""

from collections.abc import Iterator

from ..engine import Attack, Damage, Shot, Term
from ..errors import InputError
from ..mechanics import Criticals, Suppression, critical_rule
from ..scenario import Dying, Option, dying, one_of
from ..scenario import common_fields as common
from ..schema import SQUARES, Distance, Field, Length, Owner, Place
from ..text import counted

LONG_RANGE = -2


class Suppress(Criticals, Suppression):
    rules = "suppress"
    title = "Suppressive fire (4e)"
    default_weapon = "magazine-pistol"
    heals_from_zero = True
    while_dying = Dying.SAVES
    usual_save = 10

    # fmt: off
    name = common.NAME
    damage = common.DAMAGE
    magazine = Suppression.magazine
    capacity = common.capacity()
    short: Field[Length] = Field(
        "Short range", Distance(unit=SQUARES), Owner.GUN_TYPE, Place.GUN,
        f"Past it, {LONG_RANGE} to hit.", headers=("normal range",))
    long: Field[Length] = Field(
        "Long range", Distance(unit=SQUARES), Owner.GUN_TYPE, Place.GUN,
        "The farthest that it reaches.", headers=("max range", "maximum range"))
    ammunition = common.AMMUNITION

    reach = common.reach(SQUARES)
    range = common.distance(5, SQUARES)
    attack = common.ATTACK
    ac = common.armour_class(15)
    hp = common.HP
    cover = common.cover(2, 5)
    unaware = common.TARGET_UNAWARE
    damage_bonus = common.DAMAGE_BONUS
    flee = common.flee(SQUARES)
    critical = critical_rule("maximum")
    dead_at = dying.dead_at(dying.HALF)
    units = common.units("squares")
    # fmt: on

    def attacks(self) -> Iterator[Attack]:
        if not self.reaches():
            raise InputError("range", f"that is past this gun's long range, {self.shown('long')}.")
        shot = self.shot(
            0,
            self.attack,
            Term("long range", LONG_RANGE if self.range[0] > self.short else 0),
            damage=Damage(self.damage + self.damage_bonus),
            critical=self.critical_of(Damage(self.damage), self.damage_bonus),
        )
        yield Attack("Plain attack", 1, (shot,))

    def plain_shot(self, bonus: int) -> Shot:
        own, more = self.plain.own, self.plain.extra + self.damage_bonus
        critical = self.critical_of(Damage(own), more)
        return self.shot(0, bonus, damage=Damage(own + more), critical=critical)

    def grants_advantage(self, target: int) -> bool:
        return one_of(self.unaware, target) or super().grants_advantage(target)

    def gun_reach(self) -> Length:
        return self.long

    def crawl(self, stride: Length) -> Length:
        return stride // 2

    def check_gun(self) -> None:
        if self.long < self.short:
            raise InputError("long", f"give at least the short range, {self.shown('short')}.")

    def ways(self) -> Iterator[Option]:
        yield Option("Plain attack", {}, phrase="a plain attack")

    def ranges_of_interest(self) -> tuple[Length, Length]:
        return 0, self.long

    def summary(self) -> list[tuple[str, str]]:
        short = self.range_kind().bare(self.short, self.unit)
        return [
            ("damage", str(self.damage)),
            ("short", f"range {short}/{self.shown('long')}"),
            ("capacity", counted(self.capacity, "bullet")),
            ("magazine", "magazine" if self.magazine else "no magazine"),
        ]

    @classmethod
    def house_figures(cls, weapon: str) -> frozenset[str]:
        return frozenset({"damage", "magazine", "capacity", "short", "long"})
