import sys

import pytest

import jazzlogic
from jazzlogic import cli


class Copy:
    """A fresh grammar folder to edit."""

    def __init__(self, folder):
        self.folder = jazzlogic.init_grammar(folder)

    def __fspath__(self):
        return str(self.folder)

    def add(self, file, text):
        """Append lines, and give the number of the first."""
        old = (self.folder / file).read_text(encoding="utf-8")
        (self.folder / file).write_text(f"{old}{text}\n", encoding="utf-8")
        return old.count("\n") + 1

    def replace(self, file, old, new):
        """Replace a text everywhere, and give the line where it first stood."""
        text = (self.folder / file).read_text(encoding="utf-8")
        (self.folder / file).write_text(text.replace(old, new), encoding="utf-8")
        return text[: text.index(old)].count("\n") + 1

    def parse(self, chords):
        return jazzlogic.Parser(self.folder).parse(chords)


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path / "mine")


@pytest.fixture
def suite(tmp_path):
    def write(text, name="my.suite"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def run(monkeypatch, capsys):
    """The command line, as (status, output, errors)."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["jazzlogic", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def tune():
    """Thirty-two chords, far too many for a chart of the whole lexicon."""
    chords = (
        "Cmaj7 Am7 Dm7 G7 Em7 A7 Dm7 G7 C6 Gm7 C7 Fmaj7 Fm7 Bb7 Em7 A7 "
        "Dm7 G7 Em7 Ebo7 Dm7 Db7 Cmaj7 Bm7b5 E7 Am7 D7 Dm7 G7 C6 F7 C"
    )
    return " | ".join(chords.split())
