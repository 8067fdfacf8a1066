"""Each target has its own row of controls."""

from collections import Counter
from collections.abc import Iterator

import htpy as h

from firearms_core.combat import scenarios
from firearms_core.fight import calculator
from firearms_core.schema import Owner, Place
from firearms_core.text import counted

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState
from . import fields, unknown_ac


def rows(now: Situation) -> Iterator[h.Node]:
    count = len(now.targets)
    for slot, target in enumerate(now.targets):
        label = f"Target {slot + 1}" if count > 1 else "Target"
        # The card and the log call each of several targets by its name.
        heading = target.name if count > 1 else label
        yield h.fieldset(".target", id=f"target-row-{slot}", aria_label=label)[
            _picker(now, label, slot) if now.fight.has_board else h.h2[heading],
            h.div(".fields")[_fields(now, slot)],
            h.div(".toggles")[
                unknown_ac.toggle(now, f"ac:{slot}" if slot else "ac", slot),
                (fields.presets(now, f, slot) for f in now.form.live_fields.values() if f.presets),
            ],
            count > 1 and _more(now, slot, target.name),
        ]
    if waiting := [number for number in calculator.foes(now.fight) if number not in now.target_ids]:
        yield not now.fight.has_board and _waiting(now, waiting)


def _waiting(now: Situation, numbers: list[int]) -> h.Element:
    """The plan counts these foes, so they must be in view."""

    def described(number: int) -> str:
        foe = scenarios.attack_scenario(now.fight, now.fight.shooter_id, [number])
        hp = [] if foe.hp == (None,) else [f"{foe.shown('hp')} hp"]
        return ", ".join([*hp, f"AC {foe.shown('ac')}", f"at {foe.shown('range')}"])

    alike = Counter(map(described, numbers))
    groups = (f"{counted(count, 'more foe')}: {text}" for text, count in alike.items())
    return h.p("#waiting-foes.hint")[f"Then {'; '.join(groups)}."]


def _picker(now: Situation, label: str, slot: int) -> h.Node:
    fight = now.fight
    others = ((str(n), fight.creatures[n].name) for n in fight.lineup if n != fight.shooter_id)
    choices = controls.options(others, str(now.target_ids[slot]))
    return controls.select(label, choices, Binding("target", str(slot)), ControlState(""))


def _fields(now: Situation, slot: int) -> Iterator[h.Node]:
    form = now.form
    if len(now.targets) > 1:
        yield fields.draw(now, form.fields["range"], slot)
    # These lead, whichever mechanics declare others.
    for field in sorted(form.live_fields.values(), key=lambda f: f.name not in ("ac", "hp")):
        is_its_own = field.per_target or not slot
        if field.place is Place.TARGET and not field.presets and is_its_own:
            yield fields.is_shown(now, field, slot) and fields.draw(now, field, slot)


def _more(now: Situation, slot: int, name: str) -> h.Node:
    """With one target, these controls are in the form's own fold."""
    own = [
        field
        for field in now.form.live_fields.values()
        if field.per_target and field.owner is Owner.TARGET
        if field.place is Place.MORE or field.presets
    ]
    is_wrong = any(fields.error(now, field.name, slot) for field in own)
    body = h.div(".fields")[(fields.draw(now, field, slot) for field in own)]
    title = fields.fold_title(f"More of {name}", now.form.at_targets([slot]), own)
    return controls.fold(now.view, f"target-more-{slot}", title, body, force=is_wrong)
