"""Saves and campaign links of version 2, converted. Only a visitor who has one imports this."""

from .converting import converted_creature
from .schema import CreatureV2
from .tables import migrated

__all__ = ["CreatureV2", "converted_creature", "migrated"]
