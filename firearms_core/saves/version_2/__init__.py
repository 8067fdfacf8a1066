"""Saves and campaign links of version 2 are converted here, and only then is it imported."""

from .converting import converted_creature
from .migrating import migrated
from .schema import CreatureV2

__all__ = ["CreatureV2", "converted_creature", "migrated"]
