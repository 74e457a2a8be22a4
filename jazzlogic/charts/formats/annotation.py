"""The text edition of a corpus: for each song a header, then rows that stand in columns."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TypeVar

from jazzlogic import limits
from jazzlogic.charts.chart import CHORD_TYPES, Chord
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.formats.entry import (
    Annotated,
    Entry,
    Mark,
    parse_ticks,
    published_key,
    timed_chart,
)
from jazzlogic.charts.pitch import parse_key
from jazzlogic.charts.places import located
from jazzlogic.charts.sheet import BEAT, check_count
from jazzlogic.charts.symbols import parse_symbol
from jazzlogic.charts.tidy import DASHES
from jazzlogic.errors import CorpusError, JazzLogicError, Place

T = TypeVar("T")

VERSION = 1
VERSION_LINE = "# jazzlogic annotation format"
NO_LABEL = "-"

_FIELD = re.compile(r"(?i)(title|composer|main key|bar length|bars|ending) *:(.*)")
_PUBLISHED = re.compile(rf"([A-G][b#]??)({'|'.join(CHORD_TYPES)})")


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    cells: list[str]
    columns: list[int]


def read(text: str) -> Iterator[Tune]:
    return (entry.tune() for entry in entries(text))


def entries(text: str) -> Iterator[Entry]:
    song: _Song | None = None
    published = True
    for number, line in enumerate(text.split("\n"), 1):
        bare = line.strip()
        if bare.startswith("Chords for "):
            if song:
                yield Entry(song.name, None, song.load)
            with located(line=number):
                song = _Song(_unquote(bare.removeprefix("Chords for ").strip()), number, published)
        elif bare.startswith(VERSION_LINE):
            _check_version(bare.removeprefix(VERSION_LINE).strip(), number)
            published = False
        elif song and bare and not re.match(r"#(?![IViv])", bare):
            song.take(number, line)
    if song is None:
        raise CorpusError("no songs found; each starts with a line such as: Chords for 'name'")
    yield Entry(song.name, None, song.load)


def _check_version(version: str, line: int) -> None:
    if version != str(VERSION):
        problem = f"this is annotation format {version[:20]}, and only format {VERSION} is known"
        raise CorpusError(f"{problem}; upgrade jazzlogic to read it", Place(line=line))


def _unquote(text: str) -> str:
    """Text in double quotes is JSON, so that it can hold anything."""
    if not text.startswith('"'):
        return text[1:-1] if re.fullmatch("['‘“].*['’”]", text) else text
    try:
        return str(json.loads(text))
    except ValueError:
        raise CorpusError(f"the quotes in {text[:60]} do not match") from None


@dataclass
class _Song:
    name: str
    line: int
    published: bool
    fields: dict[str, tuple[int, str]] = field(default_factory=dict)
    lines: list[tuple[int, str]] = field(default_factory=list)

    def take(self, number: int, line: str) -> None:
        if found := _FIELD.fullmatch(line.strip()):
            self.fields[found[1].lower()] = number, found[2].strip()
        else:
            self.lines.append((number, line.expandtabs().translate(DASHES)))

    def load(self) -> Annotated:
        with located(tune=self.name, line=self.line):
            symbols, durations, labels, brackets = self._rows()
            key = self._field("main key", published_key if self.published else parse_key, None)
            bar = self._field("bar length", lambda text: parse_ticks(text, "bar length"), 4 * BEAT)
            chords = _each(symbols, symbols, lambda text: self._chord(text, key.root if key else 0))
            ticks = _each(durations, symbols, lambda text: parse_ticks(text, "duration"))
            chart = replace(
                timed_chart(chords, ticks, bar, self._field("bars", _bars, None)),
                title=self._field("title", _unquote, None) if "title" in self.fields else self.name,
                composer=self._field("composer", _unquote, None),
                key=key,
            )
            marks = _marks(symbols, labels, brackets, chords) if labels else None
            return Annotated(chart, marks, self._field("ending", str, None))

    def _field(self, name: str, parse: Callable[[str], T], default: T) -> T:
        line, text = self.fields.get(name, (None, ""))
        with located(line=line):
            return parse(text) if text else default

    def _rows(self) -> tuple[_Row, _Row, _Row | None, _Row | None]:
        if len(self.lines) < 2:
            raise CorpusError("a song needs a row of chords and a row of durations")
        if len(self.lines) > 4:
            problem = "a song has four rows at most: chords, durations, labels and brackets"
            raise CorpusError(f"{problem}; was a line wrapped?", Place(line=self.lines[4][0]))
        symbols, durations, *rest = (
            _row(number, line, r"\S" if index == 3 else r"\S+")
            for index, (number, line) in enumerate(self.lines)
        )
        for row, things in zip((durations, *rest), ("durations", "labels"), strict=False):
            if len(row.cells) != len(symbols.cells):
                raise _miscount(row, symbols, things)
        return symbols, durations, rest[0] if rest else None, rest[1] if rest[1:] else None

    def _chord(self, symbol: str, tonic: int) -> Chord | None:
        """In the published spelling the type is known, so Db5 is D with a flat fifth."""
        found = self.published and _PUBLISHED.fullmatch(symbol)
        chord = parse_symbol(f"{found[1]} {found[2]}" if found else symbol, tonic)
        return chord and replace(chord, symbol=symbol)


def _row(number: int, line: str, cell: str) -> _Row:
    found = list(islice(re.finditer(cell, line), 2 * limits.CHORDS + 2))
    check_count(len(found) - 1, 2 * limits.CHORDS, "chords and rests")
    return _Row(number, [match[0] for match in found], [match.start() for match in found])


def _each(row: _Row, symbols: _Row, parse: Callable[[str], T]) -> list[T]:
    values = []
    try:
        for cell in row.cells:
            values.append(parse(cell))
    except JazzLogicError as error:
        raise _fault(error.message, row, row.columns[len(values)], symbols, len(values)) from None
    return values


def _fault(problem: str, row: _Row, column: int, symbols: _Row, index: int) -> CorpusError:
    chord = f"chord {index + 1} ({symbols.cells[index][:20]})"
    return CorpusError(f"{chord}: {problem}", Place(line=row.line, column=column + 1))


def _miscount(row: _Row, symbols: _Row, things: str) -> CorpusError:
    """The first column in which the rows part is the likeliest place of the slip."""
    pairs = enumerate(zip(symbols.columns, [*row.columns, -1], strict=False))
    index = next((index for index, (own, other) in pairs if own != other), len(symbols.cells) - 1)
    problem = f"there are {len(symbols.cells)} chords but {len(row.cells)} {things}"
    return _fault(problem, row, symbols.columns[index], symbols, index)


def _bars(text: str) -> list[int]:
    """Bar lengths such as `1 4*16 3`, or `none`."""
    bars: list[int] = []
    for run in [] if text == "none" else text.split():
        found = re.fullmatch(r"(.*)\*(\d{1,9})", run)
        length, count = (found[1], int(found[2])) if found else (run, 1)
        check_count(len(bars) + count, limits.BARS, "bars")
        bars += [parse_ticks(length, "bar length")] * count
    return bars


def _marks(
    symbols: _Row, labels: _Row, brackets: _Row | None, chords: list[Chord | None]
) -> list[Mark]:
    signs = [""] * len(chords)
    if brackets:
        for sign, column in zip(brackets.cells, brackets.columns, strict=True):
            index = max(bisect_right(symbols.columns, column) - 1, 0)
            offset = column - symbols.columns[index]
            label = bisect_right(labels.columns, column - offset) - 1
            if sign not in "()" or not chords[index]:
                problem = f"{sign!r} cannot stand here, in the row of brackets"
            elif offset != len(signs[index]):
                problem = "a bracket must stand under the first letter of its chord"
            elif label != index and labels.columns[label] == column - offset:
                problem = "the bracket is under this chord but another's label; line the rows up"
            else:
                signs[index] += sign
                continue
            raise _fault(problem, brackets, column, symbols, index)
    return [
        ("" if label == NO_LABEL else label, "(" in sign, ")" in sign)
        for label, sign, chord in zip(labels.cells, signs, chords, strict=True)
        if chord
    ]
