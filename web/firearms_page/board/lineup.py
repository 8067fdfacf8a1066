"""The one list of everybody. A tap on a row makes that creature the target."""

from dataclasses import dataclass
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from firearms_core.fight import Creature, Fight, assists, movement, places, shot

from ..situation import Situation
from ..views.controls import button, markup
from ..views.names import clipped


@dataclass(frozen=True)
class _Row:
    """All that a row shows. Most rows are the same from one move to the next."""

    number: int
    name: str
    side: str
    initiative: int | None
    hp: int | None
    max_hp: int | None
    weapon: str
    load: str
    states: str
    range: str
    roles: tuple[str, ...]


def draw(now: Situation) -> h.Node:
    if not now.fight.creatures:
        return h.p(".withdrawn")["Nobody is here yet. Add the party, and then its foes."]
    rows = Markup("").join(_drawn(_row(now, number)) for number in now.fight.lineup)
    return h.fieldset(".bare", disabled=now.session.is_frozen, aria_label="Everybody")[
        h.ol(".lineup")[rows]
    ]


def states(fight: Fight, number: int) -> list[str]:
    creature = fight.creatures[number]
    rules, pace = shot.rules_of(fight), movement.pace(fight, number)
    known, assist = rules.conditions(), rules.assist()
    conditions = (
        name if turns is None or name in known else f"{name} ({_left(fight, number, turns)})"
        for name, turns in creature.conditions.items()
    )
    shelter = (
        field.label.lower()
        for name, field in fight.rule_set.fields.items()
        if field.presets and name in creature.stats
    )
    waiting = sum(creature.assists.values())
    return [
        *["down"] * creature.is_down,
        *([creature.busy.doing] if creature.busy else []),
        *sorted(creature.weapon.conditions),
        *conditions,
        *shelter,
        *["fleeing" if pace > 0 else "charging"] * bool(pace),
        *([assists.described(assist, waiting)] if assist and waiting else []),
    ]


def _left(fight: Fight, number: int, turns: int) -> str:
    """The turn under way is not counted, as it was not when the condition was given."""
    return str(turns - (number == fight.turn) or "last turn")


def _row(now: Situation, number: int) -> _Row:
    fight = now.fight
    creature: Creature = fight.creatures[number]
    weapon, is_shooter = shot.weapon_scenario(fight, creature.weapon), number == fight.shooter_id
    roles = {
        "turn": number == fight.turn,
        "shooter": is_shooter,
        "target": number in now.target_ids,
        "down": creature.is_down,
    }
    return _Row(
        number,
        creature.name,
        creature.side.value,
        creature.initiative,
        creature.hp,
        creature.max_hp,
        weapon.name,
        "" if weapon.is_plain else f"{weapon.loaded}/{weapon.capacity}",
        ", ".join(dict.fromkeys(states(fight, number))),
        ""
        if is_shooter
        else now.form.spoken(places.range_between(fight, fight.shooter_id, number)),
        tuple(role for role, has in roles.items() if has),
    )


@lru_cache(maxsize=512)
def _drawn(row: _Row) -> Markup:
    cells = [
        h.span(".initiative")["" if row.initiative is None else str(row.initiative)],
        h.span(".name")[
            clipped(row.name),
            " ",
            h.small[row.side.removesuffix("s"), row.states and f" · {row.states}"],
        ],
        _health(row),
        h.span(".load")[h.span[row.load], " ", h.small[row.weapon]],
        h.span(".range")[row.range or h.small["acting"]],
    ]
    is_target = str("target" in row.roles).lower()
    return markup(
        h.li(
            id=f"creature-{row.number}",
            class_=[row.side, *(f"is-{role}" for role in row.roles)],
            aria_current="true" if "turn" in row.roles else None,
        )[
            button(cells, "aim-at", str(row.number), "plain who", aria_pressed=is_target),
            button(
                "Edit", "dialog", f"sheet:{row.number}", "plain edit", aria_label=f"Edit {row.name}"
            ),
        ]
    )


def _health(row: _Row) -> h.Element:
    if row.hp is None or row.max_hp is None:
        return h.span(".health")[h.small["no hp"]]
    share = max(0, round(100 * row.hp / row.max_hp))
    return h.span(".health")[
        h.span[f"{row.hp}/{row.max_hp}", h.span(".visually-hidden")[" hit points"]],
        h.span(".meter", aria_hidden="true")[h.i(style=f"width:{share}%")],
    ]
