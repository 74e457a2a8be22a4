"""The names of notes, degrees and keys."""

import re

from jazzlogic.charts.chart import Key
from jazzlogic.charts.tidy import DASHES
from jazzlogic.errors import ChartError

NOTE_NAMES = ("C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B")

_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "H": 11}
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII")
_MAJOR_SCALE = (0, 2, 4, 5, 7, 9, 11)
_KEY = r"([A-Ha-h][b#]?)[\s:-]*?(?:(m|-|(?i:min|minor|aeolian|dorian))|M|(?i:maj|major|ionian))?"


def note(name: str) -> int:
    """The pitch class of a note such as `Bb`."""
    return (_LETTERS[name[0].upper()] + _alteration(name[1:])) % 12


def interval(name: str) -> int:
    """The semitones in a degree of the major scale, such as `b7` or `bVII`."""
    degree = name.lstrip("b#")
    step = int(degree) - 1 if degree.isdigit() else _NUMERALS.index(degree.upper())
    return (_MAJOR_SCALE[step % 7] + _alteration(name)) % 12


def parse_key(text: str) -> Key:
    """A key such as `Eb`, `F#m`, `G-`, `C minor` or `A:minor`."""
    found = re.fullmatch(_KEY, text.strip().translate(DASHES).replace("♭", "b").replace("♯", "#"))
    if not found:
        raise ChartError(f"{text[:40]!r} is not a key; write one such as 'Eb' or 'C minor'")
    return Key(note(found[1]), "minor" if found[2] else "major")


def key_if_any(text: str) -> Key | None:
    """The key in a field that programs also fill with other things."""
    return parse_key(text) if re.fullmatch(_KEY, text.strip()) else None


def _alteration(signs: str) -> int:
    return signs.count("#") - signs.count("b") - signs.count("-")
