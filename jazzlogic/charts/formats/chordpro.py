"""ChordPro songs: grids, which have bars, and chords over lyrics, which have none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from jazzlogic import limits
from jazzlogic.charts.chart import Chart, Chord
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.formats.header import Header
from jazzlogic.charts.places import located
from jazzlogic.charts.play import play, without_bars
from jazzlogic.charts.sheet import HOLD, Bar, Change, Slot, check_count, check_length, share
from jazzlogic.charts.symbols import is_symbol, parse_symbol, spell

_DIRECTIVE = re.compile(r"\{\s*(\w+)[\s:]*(.*)\}")
_BAR_LINE = re.compile(r"(:?\|+[.:]?\d?>?)")
_SHORT = {
    "t": "title", "soc": "start_of_chorus", "eoc": "end_of_chorus", "sog": "start_of_grid",
    "eog": "end_of_grid", "sot": "start_of_tab", "eot": "end_of_tab",
}  # fmt: skip
_VERBATIM = ("tab", "abc", "ly", "svg", "textblock")


def read(text: str) -> Iterator[Tune]:
    first = 1
    for song in re.split(r"(?i)\{ *(?:new_song|ns) *\}", text):
        if song.strip():
            yield Tune(None, partial(_load, song, first))
        first += song.count("\n")


def _load(song: str, first: int) -> Chart:
    check_length(song)
    reader = _Reader()
    sheet = reader.header.sheet
    for number, line in enumerate(song.split("\n"), first):
        with located(line=number, tune=sheet.title):
            reader.read_line(line.strip())
    with located(tune=sheet.title):
        sheet.literal = not reader.grids
        return without_bars(play(sheet)) if reader.lyrics else play(sheet)


@dataclass
class _Reader:
    header: Header = field(default_factory=Header)
    bar: Bar = field(default_factory=Bar)
    environment: str = ""
    chorus: slice = field(default_factory=lambda: slice(0))
    defined: set[str] = field(default_factory=set)
    semitones: int = 0
    owed: bool = False  # the second bar of a `%%`
    grids: bool = False
    lyrics: bool = False

    def read_line(self, line: str) -> None:
        if found := _DIRECTIVE.fullmatch(line[:1000]):
            name = found[1].lower()
            self._directive(_SHORT.get(name, name), found[2].strip())
        elif line.startswith("#") or self.environment in _VERBATIM:
            return
        elif self.environment == "grid":
            self._grid_line(line)
        else:
            for symbol in re.findall(r"\[([^*\[\]][^\[\]]*)\]", line):
                if symbol.strip("|/.-: "):
                    self.lyrics = True
                    self._add([(0, self._chord(symbol))])

    def _directive(self, name: str, value: str) -> None:
        sheet = self.header.sheet
        if name.startswith("start_of_"):
            self.environment = name.removeprefix("start_of_")
        elif name.startswith("end_of_"):
            self.environment = ""
        match name:
            case "start_of_chorus":
                self.chorus = slice(len(sheet.bars), None)
            case "end_of_chorus":
                self.chorus = slice(self.chorus.start, len(sheet.bars))
            case "chorus":
                for bar in sheet.bars[self.chorus]:
                    sheet.add(bar)
            case "define":
                self.defined.update(value.split()[:1])
            case "transpose":
                steps = re.match(r"[-+]?\d{1,3}", value)
                self.semitones = self.semitones + int(steps[0]) if steps else 0
            case "title" | "composer" | "artist" | "key" | "time":
                self.header.set(name, value)

    def _grid_line(self, line: str) -> None:
        """Words before the first bar line are a label, and those after the last a comment."""
        label, *pieces = _BAR_LINE.split(line)
        if not pieces or (label and _is_cells(label) and len(label.split()) > 1):
            label, pieces = "", ["|", label, *pieces]
        self.bar.section = label.strip() or self.bar.section
        for at in range(0, len(pieces), 2):
            self._bar_line(pieces[at])
            cells = pieces[at + 1]
            if cells.strip() and (at + 2 < len(pieces) or _is_cells(cells)):
                with located(bar=len(self.header.sheet.bars) + 1):
                    self._grid_bar(cells.split())

    def _bar_line(self, sign: str) -> None:
        if sign.startswith(":"):
            self.header.sheet.close_repeat()
        self.bar.opens_repeat |= sign.endswith(":")
        self.bar.endings = tuple(map(int, re.findall(r"\d", sign))) or self.bar.endings

    def _grid_bar(self, cells: list[str]) -> None:
        check_count(len(cells), limits.CHORDS, "chords")
        self.grids, ticks = True, self.header.ticks
        distance = 2 if self.owed and set(cells) == {"."} else {"%": 1, "%%": 2}.get(cells[0])
        self.owed = cells[0] == "%%"
        if distance:
            self._add(list(self.header.sheet.earlier(self.bar, distance)))
            return
        starts = [start for start, _ in share([None] * len(cells), ticks)]
        changes: list[Change] = []
        for cell, start, stop in zip(cells, starts, [*starts[1:], ticks], strict=True):
            slots: list[Slot] = [
                HOLD if symbol in "./" else self._chord(symbol) for symbol in cell.split("~")
            ]
            changes += [(start + offset, chord) for offset, chord in share(slots, stop - start)]
        self._add(changes)

    def _add(self, changes: list[Change]) -> None:
        sheet = self.header.sheet
        if sheet.key and not sheet.bars:
            sheet.key = replace(sheet.key, root=(sheet.key.root + self.semitones) % 12)
        self.bar.ticks, self.bar.changes = self.header.ticks, changes
        sheet.add(self.bar)
        self.bar = Bar()

    def _chord(self, symbol: str) -> Chord | None:
        if symbol in self.defined and not is_symbol(symbol):
            symbol = self._defined(symbol)
        chord = parse_symbol(symbol)
        if chord and self.semitones % 12:
            chord = Chart((chord,)).transposed(self.semitones).chords[0]
            return replace(chord, symbol=spell(chord))
        return chord

    def _defined(self, name: str) -> str:
        """A song may give a fingering any name, such as D' for another D."""
        root = re.match(r"[A-G][b#]?", name)
        bare = name.rstrip("'’*†‡")
        symbol = bare if is_symbol(bare) or not root else root[0]
        note = f"{name} is a name that the song defines, and is read as {symbol}"
        if note not in self.header.sheet.notes:
            self.header.sheet.notes.append(note)
        return symbol


def _is_cells(text: str) -> bool:
    cells = text.replace("~", " ").split()
    return "." in cells or all(cell in ("/", "%", "%%") or is_symbol(cell) for cell in cells)
