"""Charts as people type them: an optional header, then bars or a bare list of symbols."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from jazzlogic import limits
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.formats.header import Header, split_header
from jazzlogic.charts.places import located
from jazzlogic.charts.play import play
from jazzlogic.charts.sheet import (
    BEAT,
    DIRECTION,
    HOLD,
    Bar,
    Sheet,
    Slot,
    check_count,
    parse_metre,
    place,
    share,
)
from jazzlogic.charts.symbols import is_symbol, parse_symbol
from jazzlogic.charts.tidy import DASHES
from jazzlogic.errors import ChartError

_SECTION = r"(?i:intro|verse|chorus|bridge|head|outro|tag|solos?|interlude|vamp|ending)(?:\s?\d)?"
_END = r"(?![^\s|:{}\])])"
_COMMENT = r"(?<!\S)\#(?![IViv]).*"
_REHEARSAL_MARK = r"[A-H][1-3]?'*"
_LABEL = (
    rf"\[[A-Z]\d?'*\](?!\s*\[[A-G])|\[{_SECTION}\]|{_SECTION}(?::|{_END})"
    r"|(?!Key|Ti[mt]|Met)[A-Z](?:[a-z]{3,}\s?)?\d?'*:(?!\S)"
)
_TOKEN = re.compile(
    rf"""
      (?P<comment>{_COMMENT})
    | (?P<line>:?\|+\]?:?|\[\|:?|[{{}}])
    | (?P<direction>{DIRECTION})
    | (?:^|(?<=\d/\d))\s*(?P<section>{_LABEL})
    | (?P<ending>\[[1-9](?:,[1-9])*\.?|[1-9](?:\.?,\ ?[1-9])*[.)]|(?<=\|)[1-9](?=\s))
    | (?P<bracket>[\[\]])
    | (?P<times>[x×]\ ?\d{{1,9}}|\d{{1,9}}[x×]){_END}
    | (?P<metre>\d+/\d+){_END}
    | (?P<simile>%%?|𝄎|\./\.){_END}
    | (?P<hold>[/.…])
    | (?P<filler>[(),;>→]|[-=_]+>?)
    | (?P<symbol>(?:[^\s|{{}}\[\]():;→]|:(?!\|)|\([^()|]{{0,30}}\))+)
    | (?P<stray>\S)
    """,
    re.VERBOSE,
)
_JOINT = r"(?:[,-]|->)(?=[A-G]|[b#]?[IViv])"


def read(text: str) -> Iterator[Tune]:
    yield Tune(None, lambda: play(_sheet(text)))


def _sheet(text: str) -> Sheet:
    header, lines = split_header(text)
    music = [re.sub(_COMMENT, "", line).strip() for _, line in lines]
    barred = any("|" in line for line in music)
    # Without bar lines, as in `C / / / F / G7 /`, holds that fill whole bars count the beats.
    words = " ".join(music).split()
    by_beat = not barred and "/" in words and len(words) * BEAT % header.ticks == 0
    reader = _Reader(header, barred or by_beat, by_beat)
    with located(tune=header.sheet.title):
        for (number, line), own, below in zip(lines, music, [*music[1:], ""], strict=False):
            if re.fullmatch(_REHEARSAL_MARK, own) and "|" in below:
                header.sheet.notes.append(f"the lone {own} in line {number} is read as a section")
                reader.bar.section = own
            else:
                reader.read_line(number, line)
    reader.finish()
    return header.sheet


@dataclass
class _Reader:
    header: Header
    barred: bool
    by_beat: bool
    bar: Bar = field(default_factory=Bar)
    slots: list[Slot] = field(default_factory=list)
    simile: int = 0
    owed: bool = False  # the second bar of a `%%`
    brackets: int = 0  # the endings written as `[ … ]` in this repeat
    after_line: bool = False  # nothing but space has followed a plain bar line

    @property
    def sheet(self) -> Sheet:
        return self.header.sheet

    def read_line(self, number: int, line: str) -> None:
        self.after_line = False
        for token in _TOKEN.finditer(line.translate(DASHES)):
            kind = str(token.lastgroup)
            with located(line=number, column=token.start(kind) + 1, bar=len(self.sheet.bars) + 1):
                self._take(kind, token[kind], spaced=line[token.start() - 1].isspace())
        with located(line=number):
            self._close_bar()

    def finish(self) -> None:
        self.sheet.literal = not self.barred
        stated = self.header.bars
        if stated is not None and stated != len(self.sheet.bars):
            self.sheet.notes.append(
                f"the header says {stated} bars, but {len(self.sheet.bars)} are written"
            )

    def _take(self, kind: str, text: str, spaced: bool) -> None:
        empty_bar, self.after_line = self.after_line and spaced, False
        match kind:
            case "symbol":
                self._symbols(text)
            case "line":
                self._bar_line(text, empty_bar)
            case "hold":
                self.slots += [HOLD] * (3 if text == "…" else 1)
            case "simile":
                self._start_bar()
                self.simile = 2 if text == "%%" else 1
                self.sheet.earlier(self.bar, self.simile)
            case "section":
                self.bar.section = text.strip("[]:")
            case "ending":
                self._close_bar()
                self.bar.endings = tuple(map(int, re.findall(r"\d", text)))
            case "bracket" if text == "[" and self.brackets:
                self._bracketed_ending()
            case "times":
                self._close_bar()
                self.sheet.close_repeat(int(text.strip("x× ")))
            case "metre":
                self._start_bar()
                self.header.ticks = parse_metre(text)
            case "direction":
                self._direction(text)
            case "stray":
                raise ChartError(f"unexpected {text!r}")
        check_count(len(self.slots), limits.CHORDS, "chords")
        if self.by_beat and len(self.slots) * BEAT >= self.header.ticks:
            self._close_bar()

    def _symbols(self, text: str) -> None:
        """One symbol, or several joined as in `Dm7,G7` and `ii-V-I`, and holds as in `C///`."""
        word = text.rstrip(",")
        text = word if is_symbol(word) else word.rstrip("/.")
        parts = re.split(_JOINT, text)
        if len(parts) == 1 or is_symbol(text) or not all(map(is_symbol, parts)):
            parts = [text]
        for part in parts:
            self._start_bar()
            self.slots.append(parse_symbol(part, self.sheet.key.root if self.sheet.key else 0))
        self.slots += [HOLD] * (len(word) - len(text))

    def _start_bar(self) -> None:
        if not self.barred:
            self._close_bar()

    def _bar_line(self, text: str, empty_bar: bool) -> None:
        if empty_bar and text not in ("{", "}", "|:", "||:", "[|:") and self.sheet.bars:
            self.simile = 1
        self._close_bar()
        if text[0] in ":}":
            if self.brackets < 2:
                self.sheet.close_repeat()
            self.brackets = 0
        if text[-1] in ":{":
            self.bar.opens_repeat = True
            self.brackets = int(text == "{")
        self.after_line = text in ("|", "||")

    def _bracketed_ending(self) -> None:
        self._close_bar()
        if self.brackets > 1:
            self.sheet.close_repeat()
        self.bar.endings = (self.brackets,)
        self.brackets += 1

    def _direction(self, words: str) -> None:
        """A segno or a coda opens the bar to come; other directions close the one just read."""
        opens = re.match(r"(?i)coda|segno|𝄌|𝄋", words)
        if opens:
            self._start_bar()
        current = opens or self.slots or self.simile or not self.sheet.bars
        (self.bar if current else self.sheet.bars[-1]).mark(words)

    def _close_bar(self) -> None:
        if not self.slots and not self.simile:
            return
        ticks = self.bar.ticks = self.header.ticks
        if self.simile and not self.slots:
            self.bar.changes = self.sheet.earlier(self.bar, 2 if self.owed else self.simile)
        elif HOLD in self.slots and len(self.slots) * BEAT <= ticks:
            self.bar.changes = place(self.slots, range(0, ticks, BEAT))
        else:
            self.bar.changes = share([HOLD] * bool(self.simile) + self.slots, ticks)
        self.sheet.add(self.bar)
        self.bar, self.slots, self.simile, self.owed = Bar(), [], 0, self.simile == 2
