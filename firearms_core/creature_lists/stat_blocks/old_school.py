"""Old-school blocks count Hit Dice, and may give AC and the attack bonus descending."""

import re
from dataclasses import replace

from ...text import quoted, signed
from ..attack_lines import AttackText, split_attacks, stem
from ..columns import Draft
from .blocks import StatBlock
from .entries import BlockEntry
from .figures import pass_over

TURNED_ABOUT = 19
"""A descending AC or a THAC0, and its ascending figure, add up to this."""

_HIT_DICE = re.compile(r"(\d{1,2}|1/2|½)(?: ?([-+]) ?(\d{1,2}))?(?![\d/]| ?d\d)")
_AFTER_AC = re.compile(r"-?\d+ ([A-Z][\w ]{1,30}? \d+d\d.*)")
_NAMED = re.compile(r"\d+ (?!or |to )[a-z]")
_FIRST_ROLL = re.compile(r"(?<=[a-z]) (\d+d\d+(?:[-+]\d+)?)(?=$|[,/ .])")


def fits(block: StatBlock) -> bool:
    is_counted = any(_HIT_DICE.match(entry.value) for entry in block.first("hd"))
    is_old = is_counted or block.first("to_hit", "level", "attack_count")
    return bool(is_old) and not block.first("rating", "full", "mas")


def read(draft: Draft, entries: list[BlockEntry], block: StatBlock) -> list[AttackText]:
    count = _hit_points(draft, block)
    _armour_class(draft, block)
    used = [*block.first("attack"), *block.first("to_hit")]
    attacks = _attacks(draft, block)
    if attacks and not all(attack.damage for attack in attacks) and block.first("damage"):
        attacks = _with_damage(attacks, block)
        used += block.first("damage") + block.first("attack_count")
    for entry in entries:
        if entry not in used and not (entry.key == "hd" and count):
            pass_over(draft, entry)
    bonus = "" if all(attack.bonuses for attack in attacks) else _bonus(draft, block, count)
    return [replace(attack, bonuses=attack.bonuses or bonus) for attack in attacks]


def _hit_points(draft: Draft, block: StatBlock) -> str:
    """The result is the number of Hit Dice."""
    for entry in block.first("hd"):
        if dice := _HIT_DICE.match(entry.value):
            count, sign, flat = dice.groups("")
            if "hp" not in draft.cells:
                roll, twice = (f"{count}d8", int(count) * 9) if count.isdigit() else ("1d4", 5)
                mean = max(1, twice // 2 + int(sign + flat or 0))
                why = f"Its hit points are an estimate: the mean of {roll}{sign}{flat}."
                draft.estimate("hp", str(mean), why)
            return count if count.isdigit() else "0"
    return ""


def _armour_class(draft: Draft, block: StatBlock) -> None:
    for entry in block.first("ac"):
        if both := re.match(r"(-?\d{1,2}) ?[\[(/](-?\d{1,2})(?:[\])]|$)", entry.value):
            if int(both[1]) + int(both[2]) in (TURNED_ABOUT, TURNED_ABOUT + 1):
                draft.cells["ac"] = max(both.groups(), key=int)
        # Games that count levels have only ascending AC.
        elif re.fullmatch(r"-?\d", ac := draft.cells.get("ac", "")) and not block.first("level"):
            ascending = TURNED_ABOUT - int(ac)
            why = f"AC {ac} is taken to be descending, and is made {ascending}."
            draft.estimate("ac", str(ascending), why)


def _attacks(draft: Draft, block: StatBlock) -> list[AttackText]:
    lines = [entry.value for entry in block.first("attack")]
    # The shortest blocks put the attack straight after the AC, with no label.
    lines += [said[1] for e in block.first("ac") if (said := _AFTER_AC.fullmatch(e.value))]
    lines += [entry.value for entry in block.first("attack_count") if _NAMED.match(entry.value)]
    if not lines:
        return [AttackText("Attack")] if block.first("damage") else []
    line = re.sub(r"[\[\]]", "", re.sub(r"(?<=[a-z]) ?/ ?(?=\d+ [a-z])", ", ", lines[0]))
    if "(" not in line:
        line = _FIRST_ROLL.sub(r" (\1)", line)
    attacks, others = split_attacks(line, comma_joins=True, needs_bonus=False)
    draft.not_used += map(quoted, others)
    return attacks


def _with_damage(attacks: list[AttackText], block: StatBlock) -> list[AttackText]:
    """A line of its own gives each attack's dice, as in 1-3/1-3/1d6."""
    said = re.sub(r"\b(\d{1,2})-(\d{1,2})\b", _as_dice, block.first("damage")[0].value)
    rolls = re.split("/|, ", said.partition(" or ")[0])
    # A roll may repeat the name of its attack, as in "1d4 claw, 1d8 bite".
    for at, attack in enumerate(attacks[: len(rolls)]):
        dice, _, name = rolls[at].partition(" ")
        rolls[at] = dice if stem(name) == stem(attack.name) else rolls[at]
    count = "".join(entry.value for entry in block.first("attack_count"))
    if len(attacks) == 1 and len(rolls) == 1 and re.fullmatch("[2-9]", count):
        return [replace(attacks[0], damage=rolls[0], count=int(count))]
    if len(attacks) == 1 and len(rolls) > 1:
        return [replace(attacks[0], damage=roll, count=1, follows=True) for roll in rolls]
    if len(attacks) == len(rolls):
        return [replace(a, damage=a.damage or roll) for a, roll in zip(attacks, rolls, strict=True)]
    return attacks


def _as_dice(span: re.Match[str]) -> str:
    low, high = int(span[1]), int(span[2])
    return f"{low}d{high // low}" if 0 < low < high and not high % low else f"{low} to {high}"


def _bonus(draft: Draft, block: StatBlock, hit_dice: str) -> str:
    for entry in block.first("to_hit"):
        if given := re.search(r"(?:^|[\[(])([-+]\d+|0)\b", entry.value):
            return signed(int(given[1][:4]))
        if entry.label.upper().startswith("THAC") and (thac0 := re.match(r"\d\d?", entry.value)):
            bonus = signed(TURNED_ABOUT - int(thac0[0]))
            draft.marks["attack"] = f"THAC0 {thac0[0]} is made a bonus of {bonus}."
            return bonus
    if hit_dice:
        draft.marks["attack"] = f"Its bonus of +{hit_dice} is an estimate: one for each Hit Die."
    return hit_dice and f"+{hit_dice}"
