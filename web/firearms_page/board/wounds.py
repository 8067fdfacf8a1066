"""This dialog gives damage and healing, to one creature or to all those in a blast."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import htpy as h

from firearms_core.combat import Side, places, saving_throws, scenarios, wounds
from firearms_core.combat.wounds import Health
from firearms_core.errors import InputError
from firearms_core.fight import Fight, area_damage, hit_points
from firearms_core.schema import Distance, Field, Length
from firearms_core.text import signed

from ..shell.actions import action, arg_in, step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, as_typed, button, control, held
from ..widgets.dialog_parts import editable, outcome
from . import ticking

_A_PLACE = "place"
_MARKS = {
    "Stable": (hit_points.stabilise, {Health.DYING}),
    "Dead": (hit_points.mark_dead, {Health.DYING, Health.STABLE, Health.DOWN}),
    "Not dead": (hit_points.revive, {Health.DEAD}),
}


def on_opening(session: Session) -> None:
    session.view.forget("wounds.")
    ticking.tick(session, chosen := ticking.in_view(session))
    session.view.inputs["wounds.centre"] = str(next(iter(chosen), _A_PLACE))


@action("damage")
def damage(session: Session, event: Event) -> None:
    view, chosen = session.view, ticking.at_least_one(session)
    dice, save = hit_points.read_amount(view.entered("wounds.amount")), None
    _caught(session)
    if needed := area_damage.DC.read(view.entered("wounds.dc")):
        kind = controls.chosen(view, "wounds.save", saving_throws.KINDS)
        passed = [n for n in chosen if view.entered(f"wounds.passed.{n}") == "yes"]
        save = area_damage.SaveForHalf(needed, kind, passed)
    meets_dr = _meets_dr(session) == "yes"
    dealt = area_damage.deal(session.fight, chosen, dice, session.source, save, meets_dr=meets_dr)
    step(session, "Damage", dealt.fight)
    if len(chosen) > 1:
        view.report = area_damage.summary(dealt)
    view.forget("wounds.passed.")


@action("heal")
def heal(session: Session, event: Event) -> None:
    chosen, (fight, amount) = ticking.at_least_one(session), _thrown(session)
    step(session, "Heal", hit_points.heal(fight, chosen, amount))


@action("give-temporary")
def give_temporary(session: Session, event: Event) -> None:
    chosen, (fight, amount) = ticking.at_least_one(session), _thrown(session)
    step(session, "Temporary hit points", hit_points.give_temporary(fight, chosen, amount))


@action("mark", exists=arg_in(lambda session: _MARKS))
def mark(session: Session, event: Event) -> None:
    """A creature that is ticked but on its feet is passed over."""
    fight, (move, states) = session.fight, _MARKS[event.arg]
    chosen = ticking.at_least_one(session)
    fitting = [n for n in chosen if wounds.health(fight, fight.creatures[n]) in states]
    step(session, event.arg, move(fight, fitting))


@action("blast", changes_state=False)
def place_the_blast(session: Session, event: Event) -> None:
    """The ticks follow as its boxes change, and can then be put right by hand."""
    session.view.inputs[f"wounds.{event.arg}"] = event.value
    if (caught := _caught(session)) is not None:
        ticking.tick(session, caught)


def _thrown(session: Session) -> tuple[Fight, int]:
    dice = hit_points.read_amount(session.view.entered("wounds.amount"))
    return area_damage.thrown(session.fight, dice, session.source)


def _meets_dr(session: Session) -> str:
    """A plain number is the table's last word, but dice have yet to meet any armour."""
    is_rolled = False
    with suppress(InputError):
        is_rolled = hit_points.read_amount(session.view.entered("wounds.amount")).count > 0
    return session.view.inputs.get("wounds.dr", "yes" * is_rolled)


def _distances(fight: Fight) -> dict[str, Field[Length]]:
    place = places.place_field(fight.rule_set)
    radius = Distance(unit=fight.rule_set.range_kind().unit)
    return {"radius": replace(place, label="Everyone within", kind=radius, help=""), "place": place}


def _caught(session: Session) -> list[int] | None:
    fight, view, unit = session.fight, session.view, scenarios.house_scenario(session.fight).unit
    radius, place = (
        field.read(as_typed(field, view.entered(f"wounds.{name}"), unit))
        for name, field in _distances(fight).items()
    )
    if radius is None:
        return None
    if (centre := view.entered("wounds.centre")) in map(str, fight.creatures):
        return area_damage.around(fight, radius, int(centre))
    return area_damage.within(fight, radius, place or 0)


def draw(now: Situation) -> h.Node:
    fight, view = now.fight, now.view
    chosen = {number: fight.creatures[number] for number in ticking.ticked(now.session)}
    # Host: foes just drop, so nothing is left to settle about them.
    states = {wounds.health(fight, c) for c in chosen.values() if c.side is not Side.FOES or c.mark}
    has_dr = any(wounds.reduction(fight, creature) for creature in chosen.values())
    amount = held(view, "wounds.amount", placeholder="7, or 4d6")
    body = [
        h.div(".fields.paired", data_enter="damage")[
            controls.text_box(hit_points.AMOUNT.label, *amount),
            control(area_damage.DC, *held(view, "wounds.dc", placeholder="no save")),
            _area(now),
        ],
        view.entered("wounds.dc") and _saves(now),
        has_dr
        and controls.checkbox(
            "Less DR", Binding("input", "wounds.dr"), ControlState(_meets_dr(now.session))
        ),
        h.div(".row")[
            button("Damage", "damage", style="loud"),
            button("Heal", "heal"),
            button("Temporary", "give-temporary", title="Give temporary hit points"),
            (button(label, "mark", label) for label, (_, fits) in _MARKS.items() if fits & states),
        ],
        ticking.draw(now.session),
        outcome(view, "damage", "heal", "give-temporary", "mark", "blast"),
    ]
    return editable(now, body)


def _area(now: Situation) -> Iterator[h.Node]:
    fight, view = now.fight, now.view

    def box(name: str, placeholder: str) -> h.Node:
        binding, typed = Binding("blast", name), view.inputs.get(f"wounds.{name}", "")
        state = ControlState(typed, placeholder=placeholder, unit=now.form.unit)
        return control(_distances(fight)[name], binding, state)

    centre = view.entered("wounds.centre")
    centres = [*((str(n), fight.creatures[n].name) for n in fight.lineup), (_A_PLACE, "A place")]
    yield box("radius", "as ticked")
    yield controls.select(
        "Of", controls.options(centres, centre), Binding("blast", "centre"), ControlState("")
    )
    if centre == _A_PLACE:
        yield box("place", "0")


def _saves(now: Situation) -> h.Node:
    """The page rolls for everyone but the party, whose players say how they did."""
    fight, view, called = now.fight, now.view, []
    kind, kinds = controls.switch(view, "Save", "wounds.save", saving_throws.KINDS, hidden=True)
    for number in ticking.ticked(now.session):
        creature = fight.creatures[number]
        if creature.side is Side.PARTY and not creature.is_down:
            bonus = saving_throws.check(fight, creature, 0, kind).bonus
            label = f"{creature.name} saved" + f" ({signed(bonus)})" * bool(bonus)
            called.append(controls.checkbox(label, *held(view, f"wounds.passed.{number}")))
    return [kinds, h.div(".ticks")[called]]
