"""A fixture runs the command in this process."""

import pytest

from firearms_core.cli import main


@pytest.fixture
def run(capsys):
    def run(line, *more, status=0):
        assert main([*line.split(), *more]) == status
        out, err = capsys.readouterr()
        assert not (status and out)
        return err if status else out

    return run
