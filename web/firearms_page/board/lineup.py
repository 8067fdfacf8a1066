"""One list has everybody. A tap on a row makes that creature the target."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from firearms_core.combat import Creature, movement, places, scenarios, wounds
from firearms_core.engine import Figure
from firearms_core.fight import Fight, assists, loot, turn_passing
from firearms_core.scenario import Condition, Effect, Ends
from firearms_core.schema import AC

from ..shell.situation import Situation
from ..widgets.controls import button, markup
from ..widgets.names import clipped, openings
from . import strip
from .chances import DropChances

TURN_MOVES = {"delay": "Delay", "ready": "Ready", "act-now": "Act now", "loot": "Loot"}


@dataclass(frozen=True)
class _LineupRow:
    """It holds all that a row shows. Most rows are the same from one move to the next."""

    number: int
    name: str
    opening: str
    side: str
    initiative: int | None
    hp: int | None
    max_hp: int | None
    temporary_hp: int
    weapon: str
    load: str
    states: str
    range: str
    roles: tuple[str, ...]
    ac: AC | None
    drop: str
    """The shooter has this chance to drop the creature this turn."""
    turn_moves: tuple[str, ...]


def draw(now: Situation, drops: DropChances) -> h.Node:
    if not now.fight.creatures:
        return h.p(".withdrawn")["Nobody is here yet. Add the party, and then its foes."]
    known = {} if now.mistake else drops.known()
    opening_of = openings(now.fight.creatures.values())
    rows = Markup("").join(
        _drawn(_row(now, number, known.get(number), opening_of)) for number in now.fight.lineup
    )
    return h.fieldset(".bare", disabled=now.session.is_frozen, aria_label="Everybody")[
        h.ol(".lineup")[rows]
    ]


def states(fight: Fight, number: int) -> list[str]:
    creature = fight.creatures[number]
    if wounds.is_out(fight, creature):
        return _wounded(fight, creature)
    rules, pace = scenarios.house_scenario(fight), movement.pace(fight, number)
    known, assist, own = rules.conditions(), rules.assist(), creature.in_fight
    effects = (
        effect.name if _ends_by_rule(effect, known) else effect.name + _left(fight, number, effect)
        for effect in own.effects
    )
    shelter = (
        field.label.lower()
        for name, field in fight.rule_set.fields.items()
        if field.presets and name in own.stats
    )
    waiting = sum(lot.rounds for lot in own.assists)
    return [
        *_wounded(fight, creature),
        *[f"ready: {own.readied}" if own.readied else "ready"] * (own.readied is not None),
        *["delaying"] * own.is_delaying,
        *([own.busy.doing] if own.busy else []),
        *sorted(creature.weapon.conditions),
        *effects,
        *shelter,
        *["fleeing" if pace > 0 else "charging"] * bool(pace),
        *([assists.described(assist, waiting)] if assist and waiting else []),
    ]


def _wounded(fight: Fight, creature: Creature) -> list[str]:
    if not creature.is_down:
        return []
    health, failed = wounds.health(fight, creature), creature.failed_death_saves
    return [health.value, *[f"{failed} failed"] * bool(failed and health is wounds.Health.DYING)]


def _ends_by_rule(effect: Effect, known: Mapping[str, Condition]) -> bool:
    return effect.name in known and known[effect.name].ends is effect.ends


def _left(fight: Fight, number: int, effect: Effect) -> str:
    if effect.ends is Ends.AFTER_ROUNDS:
        return f" ({effect.left or 'last round'})"
    if effect.ends is Ends.WHEN_SAVED:
        return " (save ends)"
    # The turn under way is not counted, as it was not when the effect was given.
    return f" ({effect.left - fight.is_turn_of(number) or 'last turn'})" * effect.counts_turns


def _turn_moves(fight: Fight, number: int) -> tuple[str, ...]:
    if loot.can_be_looted(fight.creatures[number]):
        return ("loot",)
    if number != fight.turn:
        return ("act-now",) * turn_passing.can_act_now(fight, number)
    return ("ready",) * turn_passing.can_ready(fight) + ("delay",) * turn_passing.can_delay(fight)


def _row(
    now: Situation, number: int, drop: Figure | None, opening_of: Mapping[str, str]
) -> _LineupRow:
    fight = now.fight
    creature: Creature = fight.creatures[number]
    weapon, is_shooter = (
        scenarios.weapon_scenario(fight, creature.weapon),
        number == fight.shooter_id,
    )
    roles = {
        "turn": number == fight.turn,
        "shooter": is_shooter,
        "target": number in now.target_ids,
        "picked": not is_shooter and number == strip.mover(now.session),
        "delaying": creature.in_fight.is_delaying,
        "down": creature.is_down,
        "out": wounds.is_out(fight, creature),
    }
    return _LineupRow(
        number,
        creature.name,
        opening_of[creature.name],
        creature.side.value,
        creature.in_fight.initiative,
        creature.hp,
        creature.max_hp,
        creature.in_fight.temporary_hp,
        weapon.name,
        "" if weapon.is_plain else f"{weapon.loaded}/{weapon.capacity}",
        ", ".join(dict.fromkeys(states(fight, number))),
        ""
        if is_shooter
        else now.form.spoken(places.range_between(fight, fight.shooter_id, number)),
        tuple(role for role, has in roles.items() if has),
        None if creature.is_down else scenarios.armour_class(fight, creature),
        drop.text if drop else "",
        _turn_moves(fight, number),
    )


@lru_cache(maxsize=512)
def _drawn(row: _LineupRow) -> Markup:
    cells = [
        h.span(".initiative")["" if row.initiative is None else str(row.initiative)],
        h.span(".name")[
            clipped(row.name, row.opening),
            " ",
            h.small[
                h.span(".visually-hidden")[row.side.removesuffix("s"), " "],
                " · ".join(filter(None, [row.states, "" if row.ac is None else f"AC {row.ac}"])),
            ],
        ],
        _health(row),
        h.span(".load")[h.span[row.load], " ", h.small[row.weapon]],
        not row.turn_moves and _range(row),
    ]
    is_target = str("target" in row.roles).lower()
    return markup(
        h.li(
            id=f"creature-{row.number}",
            class_=[row.side, *(f"is-{role}" for role in row.roles)],
            aria_current="true" if "turn" in row.roles else None,
        )[
            button(cells, "aim-at", str(row.number), "plain who", aria_pressed=is_target),
            bool(row.turn_moves)
            and h.span(".turn-moves")[
                (button(TURN_MOVES[move], move, str(row.number)) for move in row.turn_moves)
            ],
            button(
                "Edit", "dialog", f"sheet:{row.number}", "plain edit", aria_label=f"Edit {row.name}"
            ),
        ]
    )


def _range(row: _LineupRow) -> h.Element:
    drop = row.drop and h.small(data_figure="p_drop")[row.drop, " drop"]
    return h.span(".range")[h.span[row.range] if row.range else h.small["acting"], " ", drop]


def _health(row: _LineupRow) -> h.Element:
    if row.hp is None or row.max_hp is None:
        return h.span(".health")[h.small["no hp"]]
    share = max(0, round(100 * row.hp / row.max_hp))
    return h.span(".health")[
        h.span[f"{row.hp}/{row.max_hp}", h.span(".visually-hidden")[" hit points"]],
        row.temporary_hp > 0 and h.small[f" +{row.temporary_hp} temp"],
        h.span(".meter", aria_hidden="true")[h.i(style=f"width:{share}%")],
    ]
