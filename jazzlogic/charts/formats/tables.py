"""The CSV edition of a corpus: a table of chords, and a table of where each song starts."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jazzlogic import files
from jazzlogic.charts.chart import Chord
from jazzlogic.charts.formats.entry import (
    Annotated,
    Entry,
    Mark,
    parse_ticks,
    published_key,
    song_name,
    timed_chart,
)
from jazzlogic.charts.pitch import NOTE_NAMES
from jazzlogic.charts.places import located
from jazzlogic.charts.symbols import parse_symbol, spell
from jazzlogic.charts.tidy import tidy
from jazzlogic.errors import CorpusError, JazzLogicError, Place

_COLUMNS = {"chords": ("root", "type", "duration"), "songs": ("id", "bar length", "first chord")}
_TRUTH = dict.fromkeys(("true", "1", "yes", "y"), True) | dict.fromkeys(
    ("false", "0", "no", "n", ""), False
)


class _Row(NamedTuple):
    file: str
    line: int
    cells: dict[str, str]

    def get(self, column: str) -> str:
        return self.cells.get(column, "")


def entries(path: Path) -> Iterator[Entry]:
    """The songs of a corpus, given its folder or either of its files."""
    chords, songs = (_table(_find(path, kind), kind) for kind in _COLUMNS)
    starts = []
    for song in songs:
        with located(file=song.file, line=song.line, tune=song_name(song.get("id"))):
            starts.append(_whole(song, "first chord", len(chords)))
    ordered = sorted(set(starts))
    if len(ordered) < len(starts) or ordered[0] != 0:
        problem = "each song needs a first chord of its own, and they count from 0"
        raise CorpusError(problem, Place(songs[0].file))
    stops = dict(zip(ordered, [*ordered[1:], len(chords)], strict=True))
    for song, start in zip(songs, starts, strict=True):
        name = song_name(song.get("id"))
        yield Entry(name, chords[0].file, partial(_load, name, song, chords[start : stops[start]]))


def _find(path: Path, kind: str) -> Path:
    """One of the two tables, known by its name or else by being the only other one."""
    folder = path if path.is_dir() else path.parent
    tables = sorted(folder.glob("[!.~]*.[cC][sS][vV]"))
    if not path.is_dir():
        own = "songs" if _header(_text(path), "songs") else "chords"
        if own == kind:
            return path
        tables = [table for table in tables if table.name != path.name]
    exact = [table for table in tables if table.stem.lower() == kind]
    found = exact or [table for table in tables if _header(_text(table), kind)]
    if len(found) != 1:
        problem = f"a CSV corpus is chords.csv and songs.csv in one folder; {kind}.csv is missing"
        raise CorpusError(problem, Place(str(path)))
    return found[0]


def _text(path: Path) -> str:
    return tidy(files.read_text(path, CorpusError))


def _header(text: str, kind: str) -> tuple[int, str] | None:
    """The number of lines above the header, and the separator."""
    for index, line in enumerate(text.split("\n", 50)[:50]):
        for separator in ",;\t|":
            if set(_COLUMNS[kind]) <= set(map(_column_name, line.split(separator))):
                return index, separator
    return None


def _column_name(text: str) -> str:
    name = " ".join(re.findall(r"[a-z]+", text.lower()))
    return "schema" if name == "lexical schema" else name


def _table(path: Path, kind: str) -> list[_Row]:
    text = _text(path)
    header = _header(text, kind)
    if header is None:
        problem = f"no header row names the columns {', '.join(_COLUMNS[kind])}"
        raise CorpusError(problem, Place(str(path)))
    above, separator = header
    body = io.StringIO(text.split("\n", above)[-1])
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
    rows = []
    try:
        names = [_column_name(name) for name in next(reader)]
        for record in reader:
            cells = [_cell(cell) for cell in record]
            if any(cells[len(names) :]):
                raise csv.Error("the row has more cells than the header")
            if any(cells) and not cells[0].startswith("# "):
                named = dict(zip(names, cells, strict=False))
                rows.append(_Row(str(path), above + reader.line_num, named))
    except csv.Error as fault:
        raise CorpusError(str(fault), Place(str(path), above + reader.line_num)) from None
    if not rows:
        raise CorpusError(f"the table holds no {kind}", Place(str(path)))
    return rows


def _cell(text: str) -> str:
    """A spreadsheet may save the number 7 as 7.0 or 7.00E+00."""
    text = text.strip()
    if re.fullmatch(r"\d{1,9}[.,]00?|\d([.,]\d{1,9})?[eE][-+]0\d", text):
        return f"{float(text.replace(',', '.')):.12g}"
    return text


def _load(name: str, song: _Row, rows: list[_Row]) -> Annotated:
    chords, durations, marks = [], [], []
    for number, row in enumerate(rows, 1):
        try:
            chords.append(_chord(row))
            durations.append(parse_ticks(row.get("duration"), "duration"))
            marks.append(_mark(row))
        except JazzLogicError as error:
            place = Place(row.file, row.line, tune=name)
            raise CorpusError(f"chord {number}: {error.message}", place) from None
    with located(file=song.file, line=song.line, tune=name):
        chart = timed_chart(
            chords, durations, parse_ticks(song.get("bar length"), "bar length"), None
        )
        chart = replace(chart, title=name, key=published_key(song.get("key")))
    return Annotated(chart, marks if any(schema for schema, _, _ in marks) else None)


def _chord(row: _Row) -> Chord | None:
    kind, additions = row.get("type"), row.get("additions")
    symbol = f"{NOTE_NAMES[_whole(row, 'root', 12)]} {kind}" + (additions and f"({additions})")
    chord = parse_symbol(symbol)
    chord = chord and replace(chord, bass=_whole(row, "bass", 12) if row.get("bass") else None)
    return chord and replace(chord, symbol=spell(chord))


def _mark(row: _Row) -> Mark:
    return row.get("schema"), _truth(row, "coord middle"), _truth(row, "coord end")


def _truth(row: _Row, column: str) -> bool:
    if row.get(column).lower() not in _TRUTH:
        raise CorpusError(f"{column} is {row.get(column)[:40]!r}, but must be True or False")
    return _TRUTH[row.get(column).lower()]


def _whole(row: _Row, column: str, stop: int) -> int:
    text = row.get(column)
    found = re.fullmatch(r"\d{1,9}|\d{1,3}([,. ']\d{3})+", text[:40])
    number = int(re.sub(r"\D", "", found[0])) if found else stop
    if number >= stop:
        raise CorpusError(f"{column} is {text[:40]!r}, but must be a number from 0 to {stop - 1}")
    return number
