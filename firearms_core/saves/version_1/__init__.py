"""Saves of version 1 are converted here. Only a visitor who has one imports this package.

- Each rule set's fight becomes an unnamed campaign. It has a board unless it holds just Hero and
  the Foes that Hero fires at.
- The shooter joins the party at 0, and its targets join the foes, each at its range. The rest are
  neutral, beside the first target, and the page asks about them once.
- `burst_bonus` becomes a house rule, `flee` and `dirt` each target's, and `jams` every gun's.
- A roll under way that had turned to a creature which it was already firing at goes back to that
  choice. Such a turn now ends the split, so the dice after it would mean something else.
"""

from .migrating import migrated

__all__ = ["migrated"]
