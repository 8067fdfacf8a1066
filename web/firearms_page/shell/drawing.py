"""A feature gives the painter its regions in this form."""

from collections.abc import Iterable

import htpy as h

Drawings = Iterable[tuple[str, h.Node] | None]
"""Regions come as they become ready. None is a pause in the work."""
