"""The form's controls send these actions."""

from firearms_core.combat import AttackAction, movement, scenarios
from firearms_core.errors import InputError
from firearms_core.fight import shot, turn_actions
from firearms_core.form import draft_key
from firearms_core.scenario import one_of

from ..shell.actions import action, edit, step, value_in
from ..shell.events import Event
from ..shell.session import Session
from ..widgets import pace
from ..widgets.controls import as_typed, box_text


def _has_target(session: Session, event: Event) -> bool:
    slot = event.arg.partition(":")[2]
    return not slot or int(slot) < len(shot.target_ids(session.fight))


def _is_attack(session: Session, event: Event) -> bool:
    (name, number), form = event.arg.split(":"), shot.form_scenario(session.fight)
    return name in form.live_fields and int(number) < form.attack_count


@action("field", exists=_has_target)
def set_field(session: Session, event: Event) -> None:
    """Its arg is the field's name and, after the first target, a colon and the target's place."""
    fight, (name, _, place) = session.fight, event.arg.partition(":")
    if session.is_locked(name):
        raise InputError(name, "the page that shows this calculator has fixed it.")
    field = fight.rule_set.fields.get(name)
    is_one_of_several = field and field.per_target and len(shot.target_ids(fight)) > 1
    key = draft_key(name, int(place or 0) if is_one_of_several else None)
    typed = session.editing.typed(
        {key: as_typed(field, event.value, scenarios.house_scenario(fight).unit)}
    )
    edit(session, f"Change {field.label if field else name}", typed, event)


def _is_a_pace(session: Session, event: Event) -> bool:
    return event.value in pace.MOVES and int(event.arg) < len(shot.target_ids(session.fight))


@action("target-moves", exists=_is_a_pace)
def set_pace(session: Session, event: Event) -> None:
    fight, direction = session.fight, pace.DIRECTIONS[event.value]
    target = fight.creatures[shot.target_ids(fight)[int(event.arg)]]
    flee = movement.at_full_speed(fight, target, direction)
    text = box_text(fight.rule_set.flee, flee, scenarios.house_scenario(fight).unit)
    set_field(session, Event("field", f"flee:{event.arg}", text))


@action("one-attack", exists=_is_attack)
def set_for_one_attack(session: Session, event: Event) -> None:
    name, number = event.arg.split(":")
    scenario = shot.form_scenario(session.fight)
    values = [one_of(getattr(scenario, name), each) for each in range(scenario.attack_count)]
    values[int(number)] = event.value
    text = "/".join(values if len(set(values)) > 1 else values[:1])
    set_field(session, Event("field", name, text))


@action("discard")
def discard_draft(session: Session, event: Event) -> None:
    edit(session, "Discard a value", session.editing.discard(event.arg))


@action("attack-action", exists=value_in(lambda session: (each.value for each in AttackAction)))
def set_attack_action(session: Session, event: Event) -> None:
    fight = session.fight
    changed = fight.changing(fight.shooter_id, action=AttackAction(event.value))
    step(session, "Change the attack action", changed, event)


@action("take-up", exists=value_in(lambda session: range(len(session.fight.shooter.weapons))))
def take_up(session: Session, event: Event) -> None:
    step(session, "Change weapon", turn_actions.take_up(session.fight, int(event.value)), event)
