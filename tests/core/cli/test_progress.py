"""A long wait at the terminal shows progress, and leaves none of it behind."""

import json
import sys

import pytest

from firearms_core.cli import main, progress
from firearms_core.engine import Tally

MINIGUN = ["--weapon=minigun", "--range=5", "--capacity=1000"]
HEAVY = [*MINIGUN, "--attack=20/20", "--hp=800"]


@pytest.mark.parametrize(
    ("command", "doing"),
    [
        (["compare", "--json", *HEAVY], "exact fraction 2 of "),
        (["odds", "--json", *HEAVY], "Adding up the damage"),
        (["plan", "--json", "--hp=20"], "Searching"),
    ],
    ids=["compare", "odds", "plan"],
)
def test_progress_is_shown_on_a_terminal_only(command, doing, capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert main(command) == 0
    piped = capsys.readouterr()
    assert piped.err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(command) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == json.loads(piped.out)
    assert doing in err
    assert err.endswith(" \r")


def test_a_heavy_table_is_printed_with_no_exact_sum(capsys, monkeypatch):
    monkeypatch.setattr(Tally, "plus", None)
    assert main(["compare", *MINIGUN, "--attack=20/20/20/20/20/20", "--hp=8000"]) == 0
    assert "Turn 4" in capsys.readouterr().out
