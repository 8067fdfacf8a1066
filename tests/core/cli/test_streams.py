"""The command copes with whatever its input and output are joined to."""

import json
import os
import sys

import pytest

from firearms_core.cli import main
from tests.core.cli.running import ARMOURY, in_a_process


def test_an_exported_list_can_be_piped_back_in(run):
    exported = in_a_process("weapons", ARMOURY, "--csv", env={"PYTHONIOENCODING": "ascii"}).stdout
    again = in_a_process("weapons", "--armoury", "-", "--json", input=exported).stdout
    assert json.loads(again) == json.loads(run("weapons --json", ARMOURY))


def test_a_terminal_that_cannot_show_a_name_gets_escapes():
    done = in_a_process("weapons", ARMOURY, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"Ca\xf1\xf3n de mano" in done.stdout


def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = in_a_process("weapons", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(("stream", "status"), [("stdout", 141), ("stdin", 2)])
def test_a_stream_that_was_never_opened_is_no_crash(monkeypatch, stream, status):
    monkeypatch.setattr(sys, stream, None)
    assert main(["weapons", "--armoury=-" if stream == "stdin" else "--json"]) == status
