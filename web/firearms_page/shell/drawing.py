"""What a feature gives the painter."""

from collections.abc import Iterable

import htpy as h

Drawings = Iterable[tuple[str, h.Node] | None]
"""These are regions as they become ready. None is a pause in the work."""
