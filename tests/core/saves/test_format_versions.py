"""What a save or a link holds may change only with its version.

Each version's shape is kept in `fixtures/shapes/`. After raising a version, run this file as a
program to write the new one.
"""

import json
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import pytest

from firearms_core.campaign_links import parcel
from firearms_core.campaigns import Campaign, SavedState
from firearms_core.combat import Creature
from firearms_core.reading import packed_guns, packing
from firearms_core.rules import RULE_SETS
from firearms_core.saves import write
from tests.core.support import board

SHAPES = Path(__file__).parents[2] / "fixtures" / "shapes"


def spelt(annotation, found):
    """Spells a type, and adds the lines of every record in it to `found`."""
    if arguments := get_args(annotation):
        inner = ", ".join(spelt(each, found) for each in arguments)
        return f"{get_origin(annotation).__name__}[{inner}]"
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return " | ".join(repr(member.value) for member in annotation)
    if not is_dataclass(annotation):
        return getattr(annotation, "__name__", "...")
    hints = get_type_hints(annotation)
    for field in (each for each in fields(annotation) if each.compare):
        default = "" if field.default is MISSING else f" = {field.default!r}"
        found.add(f"{annotation.__name__}.{field.name}: {spelt(hints[field.name], found)}{default}")
    return annotation.__name__


def records(kind):
    found = set()
    spelt(kind, found)
    return sorted(found)


def field_lines():
    """A save holds only what differs from a field's default, so the defaults count too."""
    return [
        f"{rules}.{name}: {field.owner.name}, {'varies' if callable(d := field.default) else d}"
        for rules, rule_set in RULE_SETS.items()
        for name, field in rule_set.fields.items()
    ]


def gun_lines():
    return [
        f"{rules}.{key}: {json.dumps(dict(gun.figures))}"
        for rules, rule_set in RULE_SETS.items()
        for key, gun in rule_set.gun_types.items()
    ]


def save_shape():
    return [*records(SavedState), *field_lines(), *gun_lines()]


def campaign_link_shape():
    letters = parcel.write_link(parcel.parcel_of(Campaign(board(), "Friday"), [1]), "")
    data = packing.unpack(letters.rpartition("=")[2].replace("%5F", "_"), parcel.LIMITS, 99)
    return [*sorted(data), *records(Creature), *field_lines()]


def frame_shape():
    guns = ((each, list(each.gun_types.values())[:1]) for each in RULE_SETS.values())
    return [json.dumps(packed_guns.guns_to_data(*each)) for each in guns]


FORMATS = {
    f"save-{write.VERSION}": save_shape,
    f"campaign-link-{parcel.LINK_VERSION}": campaign_link_shape,
    f"frame-{packed_guns.FRAME_VERSION}": frame_shape,
}


@pytest.mark.parametrize("name", FORMATS)
def test_a_shape_is_as_it_was_when_its_version_was_given(name):
    kept = (SHAPES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    assert FORMATS[name]() == kept, "Raise the version: see docs/reference/formats.md."


if __name__ == "__main__":
    for name, shape in FORMATS.items():
        if not (path := SHAPES / f"{name}.txt").exists():
            path.write_text("".join(f"{line}\n" for line in shape()), encoding="utf-8")
