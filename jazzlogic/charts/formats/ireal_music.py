"""The music of an iReal Pro chart: a row of cells, each empty or holding one sign."""

import re
from dataclasses import dataclass, field

from jazzlogic import limits
from jazzlogic.charts.chart import Chord
from jazzlogic.charts.places import located
from jazzlogic.charts.sheet import (
    BEAT,
    HOLD,
    Bar,
    Change,
    Jump,
    Sheet,
    Slot,
    check_count,
    parse_metre,
    place,
    share,
)
from jazzlogic.charts.symbols import parse_symbol
from jazzlogic.errors import ChartError, JazzLogicError

_TOKEN = re.compile(
    r"""
      (?P<chord>[A-GW][b\#]?(?:\*[^*|\[\]{}]{0,20}\*|(?:sus|alt|add|[-+^\dhob\#])*)(?:/[A-G][b\#]?)?)
    | (?P<empty>\ +)
    | (?P<line>[|\[\]{}Z])
    | (?P<layout>[slYUf,\s]|\([^()]{0,40}\))
    | (?P<comment><[^<>]*>)
    | (?P<sign>T\d\d|N\d|\*\w|[xrpnSQ])
    | (?P<stray>.)
    """,
    re.VERBOSE,
)
_TIMES = re.compile(r"(?i)(?:repeat |play )?\(?(?:(\d{1,9}) ?xs?|x ?(\d{1,9}))\)?")


def read_music(music: str, sheet: Sheet) -> None:
    reader = _Reader(sheet)
    try:
        for token in _TOKEN.finditer(music + "Z"):
            reader.take(token.lastgroup, token[0])
    except JazzLogicError:
        with located(bar=len(sheet.bars) + 1):
            raise


@dataclass(slots=True)
class _Reader:
    sheet: Sheet
    bar: Bar = field(default_factory=Bar)
    ticks: int = 4 * BEAT
    cells: int = 0
    slots: list[Slot] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)  # the cell of each slot
    simile: int = 0
    owed: bool = False  # the second bar of an `r`
    opened: bool = False  # empty cells make a bar here; after a closing line they are padding
    latest: Chord | None = None
    jump: Jump | None = None  # a direction waits for the end of its section
    times: int | None = None

    def take(self, kind: str | None, text: str) -> None:
        match kind:
            case "chord":
                self._fill(self._chord(text))
            case "empty":
                self.cells += len(text)
            case "line":
                self._bar_line(text)
            case "sign":
                self._sign(text)
            case "comment":
                self._comment(re.sub(r"^\*\d\d", "", text[1:-1]).strip())
            case "stray":
                raise ChartError(f"unexpected {text!r} in the music; is the link damaged?")

    def _chord(self, text: str) -> Slot:
        if text[0] == "W":
            if self.latest is None or "/" not in text:
                return HOLD
            text = self.latest.symbol.partition("/")[0] + text[text.index("/") :]
        self.latest = parse_symbol(text.replace("*", "").strip())
        return self.latest

    def _fill(self, slot: Slot) -> None:
        self.slots.append(slot)
        self.columns.append(self.cells)
        self.cells += 1
        check_count(len(self.slots), limits.CHORDS, "chords")

    def _sign(self, text: str) -> None:
        match text[0]:
            case "x" | "r":
                self.simile = 1 if text == "x" else 2
                self.cells += 1
            case "p" | "n":
                self._fill(HOLD if text == "p" else None)
            case "T":
                self.ticks = parse_metre("12" if text == "T12" else text[1])
            case "*":
                self.bar.section = {"i": "Intro", "v": "Verse", "V": "Verse"}.get(text[1], text[1])
            case "N" if text != "N0":
                self.bar.endings = (int(text[1]),)
            case "S":
                self.bar.segno = True
            case "Q":
                self.bar.coda = True

    def _comment(self, words: str) -> None:
        """Comments are free prose, so only a jump is looked for inside one."""
        said = Bar()
        said.mark(words)
        if said.jump and "cue" not in words.lower():  # on cue, it only starts the next chorus
            self.jump = said.jump
        if words.lower() == "fine":
            (self.bar if self.opened or not self.sheet.bars else self.sheet.bars[-1]).fine = True
        elif times := _TIMES.fullmatch(words):
            self.times = int(times[1] or times[2])

    def _bar_line(self, line: str) -> None:
        doubled = not self.cells
        blank = self.opened and self.cells > 1 and self.sheet.bars and line not in "[{"
        if self.slots or self.simile or blank or (self.owed and self.cells):
            self.bar.ticks, self.bar.changes = self.ticks, self._changes()
            self.sheet.add(self.bar)
            self.bar, self.slots, self.columns = Bar(), [], []
            self.simile, self.owed = 0, self.simile == 2
        if self.jump and self.sheet.bars and (line != "|" or doubled):
            self.sheet.bars[-1].jump, self.jump = self.jump, None
        if line == "}":
            self.sheet.close_repeat(self.times)
            self.times = None
        self.bar.opens_repeat |= line == "{"
        self.cells, self.opened = 0, line in "|[{"

    def _changes(self) -> list[Change]:
        if not self.slots:
            distance = self.simile or 2 * self.owed
            return list(self.sheet.earlier(self.bar, distance)) if distance else []
        count = len(self.slots)
        first = 0 if self.simile else self.columns[0]  # a bar's first chord may be indented
        starts = [(cell - first) * self.ticks // (self.cells - first) for cell in self.columns]
        if starts == [self.ticks * index // count for index in range(count)]:
            return share(self.slots, self.ticks)
        # Cells need not number the beats, so each sign moves on to a whole beat if there is room.
        whole = [-(-start // BEAT) * BEAT for start in starts]
        return place(self.slots, whole if len({*whole, self.ticks}) > count else starts)
