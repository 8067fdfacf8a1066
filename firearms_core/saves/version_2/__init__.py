"""Saves and campaign links of version 2, converted. Only a visitor who has one imports this."""

from .converting import converted_creature
from .migrating import migrated
from .schema import CreatureV2

__all__ = ["CreatureV2", "converted_creature", "migrated"]
