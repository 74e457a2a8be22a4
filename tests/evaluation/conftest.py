import sys

import pytest

from jazzlogic.cli import main


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["jazzlogic", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run
