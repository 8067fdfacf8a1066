"""A frame needs a fixed height where no script can fit it to its content."""

from math import ceil

from firearms_core.scenario import Scenario
from firearms_core.schema import Owner, Place

# These heights are in pixels, at a width of 300, where the form has two columns.
_ALWAYS = 648
"""It covers the answer with a notice, the weapon, the folds and the footer."""
_LINE = 20
_NOTICE_LINES = 3
_TAP = 48
_BOXES = _LINE + _TAP + 8
_ONE_OF_SEVERAL_TARGETS = 160
"""It covers the target's range, its fold and its row of odds."""


def frame_height(form: Scenario) -> int:
    """The height is enough for the whole form on a phone, with its folds closed."""
    shown = [f for f in form.live_fields.values() if f.applies(form) and not f.presets]
    own = [field for field in shown if field.place in (Place.SHOT, Place.SHOOTER)]
    choices = [len(field.offers(form)) for field in own if field.offers]
    # The range has a slider beside it, and several attacks bring a choice of three actions.
    boxes = len(own) - len(choices) + 1
    choices += [3] * (form.attack_count > 1)
    shot = sum(_LINE + _TAP * ceil(count / 2) for count in choices) + _BOXES * ceil(boxes / 2)
    first = [field for field in shown if field.place is Place.TARGET]
    later = [field for field in first if field.per_target]
    rows = ceil(len(first) / 2) + ceil(len(later) / 2) * (form.target_count - 1)
    each = 2 * _LINE + _TAP + _ONE_OF_SEVERAL_TARGETS * (form.target_count > 1)
    return _ALWAYS + shot + _BOXES * rows + each * form.target_count + _LINE * _lines(form)


def _lines(form: Scenario) -> int:
    """What is set in a fold is said under its title, and a condition brings a notice."""
    changed = [f for name, f in form.live_fields.items() if getattr(form, name) != form.usual(name)]
    folded = sum(field.place in (Place.MORE, Place.GUN, Place.HOUSE) for field in changed)
    notices = sum(field.owner is Owner.SHOOTER and bool(field.condition) for field in changed)
    notices += (form.assist() is not None) + form.has_unknown_ac + (not form.reaches())
    return folded + _NOTICE_LINES * notices
