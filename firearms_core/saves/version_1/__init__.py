"""Saves of version 1 are converted here. Only a visitor who has one imports this package."""

from .migrating import migrated

__all__ = ["migrated"]
