"""Typed fields and links are read as scenarios, and scenarios are written back."""

from . import link, packed_guns, packing
from .fields import (
    NO_ARMOURY,
    Armoury,
    check_known,
    check_switched_on,
    check_unambiguous,
    field_label,
    field_name,
    named_fields,
    read_rules,
    read_scenario,
    read_weapon,
)
from .packed_guns import pack_frame_guns, unpack_frame_guns
from .pins import MAX_PINS, read_pin, read_pins

__all__ = [
    "MAX_PINS",
    "NO_ARMOURY",
    "Armoury",
    "check_known",
    "check_switched_on",
    "check_unambiguous",
    "field_label",
    "field_name",
    "link",
    "named_fields",
    "pack_frame_guns",
    "packed_guns",
    "packing",
    "read_pin",
    "read_pins",
    "read_rules",
    "read_scenario",
    "read_weapon",
    "unpack_frame_guns",
]
