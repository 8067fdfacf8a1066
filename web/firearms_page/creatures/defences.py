"""One fold of a creature's sheet has its saves, its Mas and its flat-footed AC."""

from dataclasses import replace

import htpy as h

from firearms_core.combat import saving_throws
from firearms_core.fight import Fight
from firearms_core.scenario import BONUS
from firearms_core.schema import Field, Owner, Place, Whole

from ..shell.actions import action
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import Binding, applied, box_text, control, fold
from .cast import cast, recast
from .kit import is_there, subject_of

_FIELDS: dict[str, Field[int]] = {
    name: Field(label, kind, Owner.TARGET, Place.TARGET, "", name=name)
    for name, label, kind in (
        *((name, saving_throws.KINDS[name], BONUS) for name in ("fort", "ref", "will")),
        ("mas", "Massive damage (Mas)", Whole(1)),
        ("flat_footed", "Flat-footed AC", Whole()),
    )
}


@action("defence", exists=is_there)
def set_defence(session: Session, event: Event) -> None:
    fight, (number, name) = cast(session), subject_of(event)
    field = _FIELDS[name]
    defences = replace(fight.creatures[number].defences, **{name: field.read(event.value)})
    recast(session, f"Change {field.label}", fight.changing(number, defences=defences), event)


def draw(now: Situation, fight: Fight, number: int) -> h.Element:
    boxes, has_flat_footed = [], fight.rule_set.has_flat_footed_ac
    for name, field in _FIELDS.items():
        if name != "flat_footed" or has_flat_footed:
            binding = Binding("defence", f"{number}:{name}")
            text = box_text(field, getattr(fight.creatures[number].defences, name), now.form.unit)
            boxes.append(
                control(field, binding, applied(now.view, binding, text, placeholder="none"))
            )
    title = "Saves, Mas and flat-footed AC" if has_flat_footed else "Saves and Mas"
    return fold(now.view, "defences", title, h.div(".fields")[boxes])
