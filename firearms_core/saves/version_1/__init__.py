"""Saves of version 1, converted. Only a visitor who has one imports this."""

from .migrating import migrated

__all__ = ["migrated"]
