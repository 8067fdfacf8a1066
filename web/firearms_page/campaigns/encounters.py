"""A campaign's encounters have a list, and a dialog in which one is prepared."""

import htpy as h

from firearms_core.campaigns import NAME, Campaign, Encounter
from firearms_core.combat import Creature, Side, scenarios
from firearms_core.errors import InputError
from firearms_core.fight import Fight, groups

from .. import forecast
from ..creatures.cast import SIDES, is_preparing
from ..shell.actions import Kind, action, arg_in, step
from ..shell.events import Event, Refusal
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, applied, button
from ..widgets.dialog_parts import check_saved, editable, entry, list_history, outcome, undo_offer

NEW_NAME = Binding("input", "encounter.name")
FROM_THE_FOES = "foes"
PREPARING_IN = ("add", "creatures", "sheet")
"""These dialogs go on with the encounter from which they were opened."""

_is_encounter = arg_in(lambda session: session.state.campaign.encounters)


def follow_dialog(session: Session) -> None:
    """An encounter is being prepared for as long as the player stays in its dialogs."""
    view, before = session.view, session.view.encounter
    if view.dialog == "encounter" and view.subject in map(str, session.state.campaign.encounters):
        view.encounter = int(view.subject)
    elif view.dialog not in PREPARING_IN:
        view.encounter = 0
    if view.encounter != before:
        # The side that was last added to tonight's fight is seldom an encounter's.
        view.forget("add.side")


def _go_to(session: Session, dialog: str, subject: str = "") -> None:
    session.view.dialog, session.view.subject = dialog, subject
    follow_dialog(session)


def _change(session: Session, label: str, campaign: Campaign, merging: str | None = None) -> None:
    check_saved(session)
    session.keep(session.state.changing(label, {session.state.shown: campaign}, merging))


def _usual_name(campaign: Campaign) -> str:
    return f"Encounter {campaign.next_encounter}"


@action("new-encounter")
def new_encounter(session: Session, event: Event) -> None:
    campaign, view = session.state.campaign, session.view
    typed = view.entered(NEW_NAME.arg, _usual_name(campaign))
    try:
        made = campaign.with_new_encounter(typed, from_the_foes=event.arg == FROM_THE_FOES)
    except InputError as fault:
        view.refusal = Refusal(NEW_NAME.key, fault.reason, typed)
        return
    _change(session, "Make an encounter", made)
    view.forget(NEW_NAME.arg)
    _go_to(session, "encounter", str(campaign.next_encounter))
    view.focus("#dialog-close")


@action("rename-encounter", exists=_is_encounter)
def rename_encounter(session: Session, event: Event) -> None:
    renamed = session.state.campaign.with_encounter_renamed(int(event.arg), event.value)
    _change(session, "Rename the encounter", renamed, event.key)


@action("delete-encounter", Kind.DESTROYS, exists=_is_encounter)
def delete_encounter(session: Session, event: Event) -> None:
    campaign, number = session.state.campaign, int(event.arg)
    name = campaign.encounters[number].name
    _change(session, f"Delete {name}", campaign.with_encounter(number, None))
    _go_to(session, "campaigns")
    session.view.undoable = f"{name} is deleted."
    session.view.focus("#undo-offer")


@action("start-encounter", exists=_is_encounter)
def start_encounter(session: Session, event: Event) -> None:
    check_saved(session)
    state, view, number = session.state, session.view, int(event.arg)
    name, leaving = state.campaign.encounters[number].name, _foes(state.fight)
    started = state.campaign.starting(number, session.source, state.copies_share_initiative)
    step(session, f"Start {name}", started.fight)
    _go_to(session, "")
    view.inputs["pane"], view.report = "board", ""
    if leaving:
        view.undoable = f"{name} has taken the place of {leaving}."
    elif state.fight.round:
        view.undoable = f"{name} has taken the place of the fight that was under way."


def _foes(fight: Fight) -> str:
    """Starting an encounter removes these foes."""
    return groups.named(c for c in fight.creatures.values() if c.side is Side.FOES)


def _warning(campaign: Campaign) -> h.Node:
    leaving = _foes(campaign.fight)
    return leaving and h.p("#start-removes.hint")[f"Starting takes {leaving} off the board."]


def listed(now: Situation, campaign: Campaign) -> h.Node:
    """This is the encounters' part of the Campaigns dialog."""
    fight, typed = campaign.fight, now.view.inputs.get(NEW_NAME.arg, "")
    has_foes = any(creature.side is Side.FOES for creature in fight.creatures.values())
    name = applied(now.view, NEW_NAME, typed, placeholder=_usual_name(campaign))
    return [
        h.h3["Its encounters"],
        h.ul(".entries")[(_row(now, *pair) for pair in campaign.encounters.items())]
        if campaign.encounters
        else h.p(".withdrawn")["None yet. Prepare the foes ahead, and start them with one tap."],
        bool(campaign.encounters) and _warning(campaign),
        h.div(".row.naming", data_enter="new-encounter")[
            controls.control(NAME, NEW_NAME, name, "New encounter's name"),
            button("New encounter", "new-encounter"),
            has_foes
            and fight.has_board
            and button("From the present foes", "new-encounter", FROM_THE_FOES),
        ],
    ]


def _row(now: Situation, number: int, encounter: Encounter) -> h.Element:
    name, arg = encounter.name, str(number)
    who = groups.named(encounter.creatures.values())
    return entry(
        f"encounter-{number}",
        name,
        who or "Nobody yet",
        button("Start", "start-encounter", arg, aria_label=f"Start {name}", disabled=not who),
        button("Edit", "dialog", f"encounter:{arg}", aria_label=f"Edit {name}"),
        button("Delete", "delete-encounter", arg, aria_label=f"Delete {name}"),
        beneath=forecast.of_encounter(now, number),
    )


def draw(now: Situation) -> h.Node:
    back = h.div(".row")[button("Back to the campaign", "dialog", "campaigns")]
    if not is_preparing(now.session):
        return [h.p(".withdrawn")["That encounter is gone."], back]
    campaign, number = now.session.state.campaign, now.view.encounter
    fight, binding = campaign.preview(number), Binding("rename-encounter", str(number))
    name = applied(now.view, binding, campaign.encounters[number].name)
    body: h.Node = [
        controls.control(NAME, binding, name, "Encounter's name"),
        h.p(".hint")[
            "Tonight's fight stays as it is until this is started. "
            "Places count from the front of the party."
        ],
        undo_offer(now) or outcome(now.view, "start-encounter"),
        h.ul(".entries")[(_creature(fight, key, fight.creatures[key]) for key in fight.lineup)]
        if fight.creatures
        else h.p(".withdrawn")["Nobody is in it yet."],
        forecast.of_encounter(now, number),
        h.div(".row")[
            button("Add creatures", "dialog", "add", "quiet" if fight.creatures else "loud"),
            bool(fight.creatures) and button("Start it", "start-encounter", str(number), "loud"),
        ],
        bool(fight.creatures) and _warning(campaign),
        list_history(now),
    ]
    return [editable(now, body, saved=True), back]


def _creature(fight: Fight, number: int, creature: Creature) -> h.Element:
    rules = scenarios.house_scenario(fight)
    (ac,) = scenarios.value_of(creature, rules.fields["ac"])
    facts = [
        creature.side is not Side.FOES and SIDES[creature.side.value],
        creature.hp is not None and f"{creature.hp} hp",
        f"AC {ac}",
        scenarios.weapon_scenario(fight, creature.weapon).name,
        f"at {rules.spoken(creature.in_fight.place)}".replace(" ", "\xa0"),
    ]
    return entry(
        f"prepared-{number}",
        creature.name,
        " · ".join(fact for fact in facts if fact),
        button("Edit", "dialog", f"sheet:{number}", aria_label=f"Edit {creature.name}"),
    )
