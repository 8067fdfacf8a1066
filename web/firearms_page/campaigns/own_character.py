"""A player chooses or names their own character, which gets a panel under the answer."""

from collections.abc import Iterator
from dataclasses import replace

import htpy as h

from firearms_core.campaigns import Campaign, own_character
from firearms_core.combat import NOBODY, Creature, reloading
from firearms_core.errors import InputError
from firearms_core.fight import hit_points, roster
from firearms_core.scenario import HP

from ..board import lineup
from ..calculator import form
from ..shell.actions import Kind, action, arg_in, step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls, keypad
from ..widgets.controls import button, control, held
from ..widgets.dialog_parts import check_saved, editable, outcome
from ..widgets.names import clipped

AMOUNT = "own.amount"
_WOUNDS = {
    "own-damage": ("Damage", hit_points.damage),
    "own-heal": ("Heal", hit_points.heal),
    "own-temporary": ("Temporary hit points", hit_points.give_temporary),
}


def _is_in_view(session: Session, event: Event) -> bool:
    return session.state.campaign.shows_own_character


def _change(session: Session, label: str, campaign: Campaign) -> None:
    check_saved(session)
    session.keep(session.state.changing(label, {session.state.shown: campaign}))
    session.view.dialog = ""
    session.view.forget("own.")


@action("take-character", exists=arg_in(lambda s: own_character.candidates(s.fight)))
def take(session: Session, event: Event) -> None:
    campaign = own_character.taken(session.state.campaign, int(event.arg))
    _change(session, f"Play {campaign.fight.shooter.name}", campaign)


@action("name-character")
def name(session: Session, event: Event) -> None:
    view = session.view
    maximum = hit_points.AMOUNT.read(view.entered("own.hp"))
    campaign = own_character.named(session.state.campaign, view.entered("own.name"), maximum)
    _change(session, f"Keep {campaign.fight.shooter.name}", campaign)


@action("leave-character")
def leave(session: Session, event: Event) -> None:
    _change(session, "Play nobody", replace(session.state.campaign, own_character=NOBODY))


@action("own-key", Kind.REPEATS, changes_state=False)
def press_key(session: Session, event: Event) -> None:
    inputs = session.view.inputs
    inputs[AMOUNT] = keypad.pressed(inputs.get(AMOUNT, ""), event.value)


@action("own-damage", exists=_is_in_view)
@action("own-heal", exists=_is_in_view)
@action("own-temporary", exists=_is_in_view)
def wound(session: Session, event: Event) -> None:
    (label, move), fight = _WOUNDS[event.action], session.fight
    typed = session.view.entered(AMOUNT).lstrip("-+ ")
    if not (amount := hit_points.AMOUNT.read(typed)):
        raise InputError("hp", "give how many hit points.")
    step(session, label, move(fight, [fight.shooter_id], amount))
    session.view.dialog = ""


@action("own-rest", exists=_is_in_view)
def rest(session: Session, event: Event) -> None:
    step(session, "Rest", hit_points.rest(session.fight, [session.fight.shooter_id]))
    session.view.dialog = ""


def on_opening(session: Session) -> None:
    session.view.forget("own.")


def panel(now: Situation) -> h.Node:
    """All that changes from turn to turn is here, within reach of Roll."""
    if not now.shows_own_character:
        return None
    fight, own = now.fight, now.fight.shooter
    # The answer counts those of the gun in hand.
    in_hand = None if now.form.is_plain else reloading.pool_of(own, now.form)
    spares = [f"{count:,} spare {pool}" for pool, count in own.spares.items() if pool != in_hand]
    facts = [*lineup.states(fight, fight.shooter_id), *spares]
    sheet = f"sheet:{fight.shooter_id}"
    return h.fieldset(".own-character", disabled=now.session.is_frozen, aria_label="My character")[
        h.div(".row")[
            button(
                [h.b[clipped(own.name)], " ", h.small[_health(own)]],
                "dialog",
                sheet,
                "plain name",
                title="Edit",
            ),
            button("Damage, heal", "dialog", "own-wounds")
            if own.hp is not None
            else button("Set hit points", "dialog", sheet),
            button("Effects", "dialog", "effects"),
        ],
        bool(facts) and h.p("#own-states.hint")[" · ".join(facts)],
        # A roll's question needs the room.
        fight.answers is None and [form.carrying(now), form.ways_of_firing(now)],
    ]


def _health(own: Creature) -> str:
    if own.hp is None:
        return ""
    temporary = own.in_fight.temporary_hp
    return f"{own.hp}/{own.max_hp} hp" + f" +{temporary}" * bool(temporary)


def draw_wounds(now: Situation) -> h.Node:
    if not now.shows_own_character:
        return h.p(".withdrawn")["Your character is not on screen."]
    own = now.fight.shooter
    box = controls.text_box(
        f"{own.name} has {_health(own)}. How many?",
        *held(now.view, AMOUNT),
        inputmode="none",
        data_enter="own-damage",
    )
    body: h.Node = [
        box,
        keypad.keypad("own-key", "own-damage", "Damage"),
        h.div(".row")[
            button("Heal", "own-heal"),
            button("Temporary", "own-temporary", title="Give temporary hit points"),
            button("Rest", "own-rest", title="Full hit points, no effects, and guns loaded"),
        ],
        outcome(now.view, *_WOUNDS),
    ]
    return editable(now, body)


def draw_choice(now: Situation) -> h.Node:
    body: h.Node = [list(_choices(now)), outcome(now.view, "take-character", "name-character")]
    return editable(now, body, saved=True)


def _choices(now: Situation) -> Iterator[h.Node]:
    mine = now.session.state.campaign.own_character
    yield h.p["The page opens on your character, with its hit points, guns and bullets."]
    if party := own_character.candidates(now.fight):
        yield h.div(".row")[
            (
                button(f"I am {c.name}", "take-character", str(n), "loud" if n == mine else "quiet")
                for n, c in party.items()
            ),
            bool(mine) and button("Nobody", "leave-character"),
        ]
        return
    yield h.div(".fields.paired", data_enter="name-character")[
        control(roster.NAME, *held(now.view, "own.name")),
        control(HP, *held(now.view, "own.hp", placeholder="not counted")),
    ]
    yield h.div(".row")[button("Keep as my character", "name-character", style="loud")]
