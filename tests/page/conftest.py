import sys
import typing
from functools import cache

import pytest

from firearms_page.forecast import runs, subjects

if sys.version_info < (3, 12):
    # htpy tests every list against a protocol, whose members these versions work out each time.
    # Later ones, the page's included, remember them.
    typing._get_protocol_attrs = cache(typing._get_protocol_attrs)
    typing._is_callable_members_only = cache(typing._is_callable_members_only)


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    """Many dialogs show a forecast, and most tests have no use for a sharp one."""
    monkeypatch.setattr(runs, "FIGHTS_AT", (10, 20, 30))
    for kept in runs._runs, runs._playing, subjects._subjects:
        kept.clear()
