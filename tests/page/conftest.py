import pytest

from firearms_page.forecast import runs, subjects


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    """Many dialogs show a forecast, and most tests have no use for a sharp one."""
    monkeypatch.setattr(runs, "FIGHTS_AT", (10, 20, 30))
    for kept in runs._runs, runs._playing, subjects._subjects:
        kept.clear()
