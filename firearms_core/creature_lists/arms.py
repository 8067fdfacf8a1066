"""A creature's attacks, as they were written, become its guns and plain attacks."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..errors import Unreadable
from ..scenario import BONUS
from ..schema import (
    BlowDamage,
    Dice,
    Distance,
    GunType,
    Length,
    Several,
    Whole,
    parse_blow_damage,
    parse_dice,
    split_critical,
)
from ..text import folded, listed, quoted
from .attack_lines import AttackText
from .guns import Rack
from .records import CarriedGun, PlainAttack

BONUSES = Several(BONUS, "attacks", 6)
MOST_IN_A_FULL_ATTACK = 12
RANGED_REACH = 60
"""A bow or a thrown weapon with no range reaches this many feet. It is a house value."""
GUN_BY_ITSELF = "A gun is fired by itself, and not along with the attacks that are listed with it."

_RIDER = re.compile(r",? (?:plus|and|or) |, | ?\+ ?(?=[^\W\d]{2})| \(")
_JOINED_DICE = re.compile(r",? (?:plus|and) (\d*d\d+(?:[-+]\d+)? [a-z]+)")
_LOST_TIMES_SIGN = re.compile(r"(\d*d\d+(?:[-+]\d+)?)/([34])")


class GunOffer(NamedTuple):
    """An unknown weapon is offered as the gun that it would become."""

    gun_type: GunType
    is_wanted: bool


class _Hit(NamedTuple):
    damage: BlowDamage
    threat: str
    multiplier: str


@dataclass
class Arms:
    """It gathers one creature's guns and plain attacks, and what is to be said of them."""

    rack: Rack
    answers: Mapping[str, bool]
    """The player has said of these unknown weapons, by folded name, whether they are guns."""
    reach: Length | None = None
    guns: list[CarriedGun] = field(default_factory=list)
    attacks: list[PlainAttack] = field(default_factory=list)
    offers: list[GunOffer] = field(default_factory=list)
    not_used: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    _leader: AttackText | None = None
    """The last plain attack taken is held here while another may still join it."""
    _made: int = 0
    _is_after_gun: bool = False

    def add(self, attack: AttackText) -> None:
        if not attack.follows:
            self._leader, self._is_after_gun = None, False
        bonuses = BONUSES.read(attack.bonuses) if attack.bonuses else ()
        bonuses = tuple(bonus for bonus in bonuses for _ in range(attack.count))
        hit = self._hit(attack)
        if self.rack.may_be_gun(attack) and self._add_gun(attack, bonuses[: BONUSES.most], hit):
            self.guesses += [GUN_BY_ITSELF] * attack.follows
            self._is_after_gun = not self._leader
            return
        self.guesses += [GUN_BY_ITSELF] * (attack.follows and self._is_after_gun)
        if self.rack.is_surely_gun(attack):
            attack = replace(attack, kind="ranged")
        if hit:
            self._add_plain(attack, bonuses, hit)
        elif attack.name or attack.damage:
            self.not_used.append(f"{quoted(str(attack))}, which has no dice")

    def _add_plain(self, attack: AttackText, bonuses: tuple[int, ...], hit: _Hit) -> None:
        name, is_ranged = attack.name or "Attack", attack.kind in ("ranged", "touch")
        threat, multiplier = (
            Whole(2, 20).read(hit.threat or "20"),
            Whole(1).read(hit.multiplier or "2"),
        )
        reach = Distance().read(attack.reach) if attack.reach else None
        if not bonuses:
            bonuses = (0,) * attack.count
            self.guesses.append(f"{quoted(name)} has no bonus, and is taken at +0.")
        if re.match(r"\d*d\d+ ", name):
            self.guesses.append(f"{quoted(name)} is taken as one attack.")
        if reach is None and is_ranged:
            reach = RANGED_REACH
            self.guesses.append(f"{quoted(name)} has no range, so its reach is a guess.")
        if "nonlethal" in attack.damage.lower():
            self.guesses.append(f"{quoted(name)} is nonlethal, but takes hit points here.")
        leader = self._leader
        follows = leader is not None and (leader.kind in ("ranged", "touch")) == is_ranged
        if leader and not follows:
            self.guesses.append(
                f"{quoted(name)} is made by itself, as melee and ranged do not mix."
            )
        room = MOST_IN_A_FULL_ATTACK - self._made * follows
        if len(bonuses) > room:
            self.not_used.append(f"attacks past the first {MOST_IN_A_FULL_ATTACK} of a full attack")
        if bonuses := bonuses[:room]:
            reach = self.reach if reach is None else reach
            self.attacks.append(
                PlainAttack(
                    name, bonuses, hit.damage, threat, multiplier, reach, follows, is_ranged
                )
            )
            self._leader, self._made = attack, self._made * follows + len(bonuses)

    def _add_gun(self, attack: AttackText, bonuses: tuple[int, ...], hit: _Hit | None) -> bool:
        """It gives False if the weapon is only offered as a gun, and the offer is not taken."""
        rule_set, gun_type = self.rack.rule_set, self.rack.find(attack.name)
        figures, bonus = self._gun_figures(hit, gun_type)
        if gun_type is None:
            is_wanted = self.answers.get(folded(attack.name), self.rack.is_surely_gun(attack))
            self.offers.append(GunOffer(self.rack.offer(attack.name, figures), is_wanted))
            if not is_wanted:
                return False
        self.guns.append(
            CarriedGun(gun_type or self.offers[-1].gun_type, bonuses, gun_type is None, bonus)
        )
        if attack.damage and not figures:
            self.not_used.append(f"the damage {quoted(attack.damage)} of {quoted(attack.name)}")
        if gun_type is None:
            return True
        if gun_type is not self.rack.exactly(attack.name):
            self.guesses.append(f"{quoted(attack.name)} is taken to be the {gun_type.name}.")
        usual, written = rule_set(gun_type, {}), rule_set(gun_type, {}).changed(figures)
        if differing := [name for name in figures if written.text(name) != usual.text(name)]:
            said = listed((f"{name} {written.text(name)}" for name in differing), "and")
            self.not_used.append(f"{said}, as the {gun_type.name} has its own")
        return True

    def _gun_figures(
        self, hit: _Hit | None, known: GunType | None
    ) -> tuple[dict[str, str], Dice | None]:
        """The gun's figures come with the bonus that its shooter adds to its dice."""
        fields = self.rack.rule_set.fields
        if hit is None or "damage" not in fields:
            return {}, None
        written, bonus = hit.damage.whole, None
        if "damage_bonus" in fields:
            written, bonus = _dice_and_bonus(hit.damage, known)
        given = {"threat": hit.threat, "multiplier": hit.multiplier, "damage": str(written)}
        if hit.threat:
            Whole(2, 20).read(hit.threat)
        if hit.multiplier:
            Whole(1).read(hit.multiplier)
        return {name: text for name, text in given.items() if text and name in fields}, bonus

    def _hit(self, attack: AttackText) -> _Hit | None:
        """A hit has dice and a critical. A rider such as "plus poison" is cut off and named."""
        if not re.search(r"\d", attack.damage):
            return None
        damage, threat, multiplier = split_critical(attack.damage)
        if (lost := _LOST_TIMES_SIGN.fullmatch(damage)) and attack.kind in ("melee", "ranged"):
            damage, multiplier = lost.groups()
            self.guesses.append(
                f"{quoted(attack.damage)} is taken to mean a x{multiplier} critical."
            )
        damage = _JOINED_DICE.sub(r" plus \1", damage)
        for end in reversed([*(rider.start() for rider in _RIDER.finditer(damage)), len(damage)]):
            with suppress(Unreadable):
                # Extra dice of no known type, such as "1d4 Con", make the whole unreadable.
                hit = _Hit(parse_blow_damage(damage[:end]), threat, multiplier)
                if rider := damage[end:].strip(", "):
                    self.not_used.append(f"{quoted(rider)} of {quoted(attack.name)}")
                return hit
        return _Hit(parse_blow_damage(damage), threat, multiplier)


def _dice_and_bonus(damage: BlowDamage, known: GunType | None) -> tuple[Dice, Dice | None]:
    """The bonus is any extra dice, and what the text adds to the gun's usual ones."""
    usual = parse_dice(known.figures["damage"]) if known else Dice(damage.own.pool)
    flat = damage.own.flat - usual.flat if usual.pool and usual.pool == damage.own.pool else 0
    return damage.own.plus(-flat), damage.extra.plus(flat) if flat or damage.extra.pool else None
