"""An attack's name tells whether it is made with a gun, and with which."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from ..errors import InputError, Unreadable
from ..scenario import Scenario
from ..schema import GunType
from ..text import folded
from ..weapon_lists import estimated_gun
from .attack_lines import PLAIN_WEAPON, AttackText

_GUN_WORDS = re.compile(
    r"\b(pistol|handgun|revolver|autoloader|rifle|carbine|musket|shotgun|smg"
    r"|(?:sub)?machine ?gun|machine(?= pistol)|gun)s?\b",
    re.IGNORECASE,
)
# Not everything that is called a gun fires bullets: a nail gun does not.
_SOME_OTHER_GUN = re.compile(
    r"\b(?!(?:(?:sub-?)?machine|tommy|elephant|gatling) )\w+ guns?\b", re.I
)
_MAKERS = re.compile(
    r"\b(barrett|benelli|beretta|browning|colt|glock|hk|kalashnikov|luger|mauser|mossberg|remington"
    r"|ruger|s&w|wesson|sig|skorpion|springfield|steyr|thompson|uzi|walther|webley|winchester)\b",
    re.IGNORECASE,
)
_QUALITY = re.compile(r"\b(mastercraft|masterwork|mwk)\b|^[+]\d |\[[+]\d]|\(.*\)", re.IGNORECASE)


class Rack:
    """A rack holds the guns that a creature may name. A group's own outranks a built-in one."""

    def __init__(self, rule_set: type[Scenario], armoury: Mapping[str, GunType]) -> None:
        self.rule_set, self.taken = rule_set, frozenset(armoury)
        gun_types = [*rule_set.gun_types.values(), *armoury.values()]
        self._by_key = {folded(gun_type.id): gun_type for gun_type in gun_types}
        self._by_key |= {folded(gun_type.name): gun_type for gun_type in gun_types}
        self._by_word: dict[str, set[str]] = {}
        for gun_type in gun_types:
            for word in _words(gun_type.name):
                self._by_word.setdefault(word, set()).add(folded(gun_type.name))

    def exactly(self, name: str) -> GunType | None:
        return self._by_key.get(folded(name)) if folded(name) else None

    def find(self, name: str) -> GunType | None:
        """A maker or a model may also pick out one gun, as MP5 does the HK MP5."""
        unadorned = _QUALITY.sub("", name)
        if gun_type := self.exactly(name) or self.exactly(unadorned):
            return gun_type
        bare = _GUN_WORDS.sub("", unadorned)
        words, gun_type = _words(bare), self.exactly(bare)
        if not gun_type and (len(words) > 1 or re.search(r"\d", bare) or _MAKERS.search(bare)):
            keys = set.intersection(*(self._by_word.get(word, set()) for word in words))
            gun_type = self._by_key[keys.pop()] if len(keys) == 1 else None
        said, own = _sort(name), _sort(gun_type.name) if gun_type else ""
        return None if said and own and said != own else gun_type

    def may_be_gun(self, attack: AttackText) -> bool:
        if not attack.name or attack.kind in ("melee", "touch"):
            return False
        if self.exactly(attack.name):
            return True
        is_likely = attack.kind or _is_named_as_gun(attack.name) or self.find(attack.name)
        return bool(is_likely) and not PLAIN_WEAPON.search(attack.name)

    def is_surely_gun(self, attack: AttackText) -> bool:
        """It is a known gun, or its name says that it is a gun."""
        is_named = _is_named_as_gun(_SOME_OTHER_GUN.sub("", attack.name))
        return self.may_be_gun(attack) and bool(is_named or self.find(attack.name))

    def with_its_sort(self, attack: AttackText, gear: str) -> AttackText:
        """Gear such as "Wasp (.32 revolver)" makes the Wasp a Wasp revolver, which is a gun."""
        said = re.search(rf"\b{re.escape(attack.name)} \(([^()]*)\)", gear, re.IGNORECASE)
        described = _SOME_OTHER_GUN.sub("", said[1]) if said else ""
        sort = _GUN_WORDS.fullmatch(described.rpartition(" ")[2])
        if not sort or not self.may_be_gun(attack) or self.is_surely_gun(attack):
            return attack
        return replace(attack, name=f"{attack.name} {sort[0]}")

    def offer(self, name: str, figures: Mapping[str, str]) -> GunType:
        """The offer is a new gun, whose other figures are estimates."""
        given = {"name": name, **figures}
        if "kind" in self.rule_set.fields and (word := _GUN_WORDS.search(name)):
            with suppress(InputError):
                given["kind"] = self.rule_set.fields["kind"].clean(word[1])
        try:
            return estimated_gun(self.rule_set, given, self.taken)
        except InputError as fault:
            raise Unreadable(fault.reason) from None


def _is_named_as_gun(name: str) -> bool:
    return bool(_GUN_WORDS.search(name) or _MAKERS.search(name))


def _sort(name: str) -> str:
    word = re.search("pistol|rifle|shotgun", name.lower())
    return word[0] if word else ""


def _words(name: str) -> list[str]:
    return [key for word in re.split(r"[ /]", name) if (key := folded(word))]
