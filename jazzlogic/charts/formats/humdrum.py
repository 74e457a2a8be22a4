"""Humdrum's **jazz spine: a chord and its duration a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from jazzlogic import limits
from jazzlogic.charts.chart import Key
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.pitch import note
from jazzlogic.charts.places import located
from jazzlogic.charts.play import play
from jazzlogic.charts.sheet import BEAT, Bar, Change, Sheet, check_count, parse_metre
from jazzlogic.charts.symbols import parse_symbol
from jazzlogic.charts.tidy import DASHES
from jazzlogic.errors import ChartError

_EVENT = re.compile(r"([1-9]\d{0,2}|0)(?:%([1-9]\d?))?(\.{0,3})([^;]+?)(?:\([A-G][^()]*\))?;?")


def read(text: str) -> Iterator[Tune]:
    title = _record(text, "OTL")
    yield Tune(title, lambda: play(_sheet(text, Sheet([], title, _record(text, "COM")))))


def _record(text: str, name: str) -> str | None:
    found = re.search(rf"(?m)^!!!{name}[^:\n]*:(.*)", text)
    return (found[1].strip() or None) if found else None


def _sheet(text: str, sheet: Sheet) -> Sheet:
    reader, spine = _Reader(sheet), None
    for number, line in enumerate(text.translate(DASHES).split("\n"), 1):
        tokens = line.split()
        if spine is None:
            spine = tokens.index("**jazz") if "**jazz" in tokens else None
        elif len(tokens) > spine and not tokens[0].startswith("!"):
            tokens = line.strip().split("\t") if "\t" in line.strip() else tokens
            with located(line=number, bar=len(sheet.bars) + 1):
                reader.take(tokens[min(spine, len(tokens) - 1)].strip())
            if set(tokens) == {"*-"}:
                break
            spine += tokens[:spine].count("*^") - _joins(tokens[:spine])
    if spine is None:
        raise ChartError("there is no **jazz spine, so no chord symbols")
    reader.finish()
    return sheet


def _joins(tokens: list[str]) -> int:
    """How many spines end or merge among these."""
    return tokens.count("*-") + max(tokens.count("*v") - 1, 0)


@dataclass
class _Reader:
    sheet: Sheet
    bar: Bar = field(default_factory=Bar)
    changes: list[Change] = field(default_factory=list)
    now: int = 0
    ticks: int = 4 * BEAT
    unit: int = 4  # the note value of a beat
    labels: list[tuple[str, int]] = field(default_factory=list)  # each with its first bar
    expansion: list[str] = field(default_factory=list)

    def take(self, token: str) -> None:
        if token.startswith("="):
            self._close_bar()
            if re.search(r":[|!]", token):
                self.sheet.close_repeat()
            self.bar.opens_repeat |= token.endswith(":")
        elif token.startswith("*"):
            self._interpret(token[1:])
        elif token not in (".", ""):
            self._event(token)

    def finish(self) -> None:
        self._close_bar()
        if not self.expansion:
            return
        starts = [start for _, start in self.labels] + [len(self.sheet.bars)]
        sections = {name: range(*starts[at : at + 2]) for at, (name, _) in enumerate(self.labels)}
        order = self.sheet.order = list(range(starts[0]))
        for name in self.expansion:
            if name not in sections:
                raise ChartError(f"the order of sections names {name[:40]!r}, which is not there")
            order += sections[name]
            check_count(len(order), limits.BARS, "played bars")
        for name in sorted(sections.keys() - self.expansion):
            self.sheet.notes.append(
                f"section {name} is not in the order of sections, so not played"
            )

    def _interpret(self, token: str) -> None:
        if token.startswith(">["):
            self.expansion = [name.strip() for name in token[2:].rstrip("]").split(",")]
        elif token.startswith(">") and "[" not in token:
            self._close_bar()
            self.bar.section = token[1:]
            self.labels.append((token[1:], len(self.sheet.bars)))
        elif metre := re.fullmatch(r"M([\d+]+)/([1-9]\d?)", token):
            self.ticks, self.unit = parse_metre(metre[1]), int(metre[2])
        elif re.fullmatch(r"[A-Ga-g][-#]?:", token) and not self.sheet.key:
            self.sheet.key = Key(note(token), "minor" if token[0].islower() else "major")

    def _event(self, token: str) -> None:
        found = _EVENT.fullmatch(token[:200])
        if not found:
            raise ChartError(f"{token[:40]!r} is not a duration and a chord, such as '2B-7'")
        value, multiple, dots, name = found.groups()
        symbol = re.sub(r"(?<=[A-G])-+", lambda flats: "b" * len(flats[0]), name).replace(":", "")
        self.changes.append((self.now, None if name == "r" else parse_symbol(symbol)))
        check_count(len(self.changes), limits.CHORDS, "chords")
        wholes = int(multiple or 1) / (int(value) or 0.5) * (2 - 0.5 ** len(dots))
        self.now += round(wholes * self.unit * BEAT)

    def _close_bar(self) -> None:
        if self.changes:
            self.bar.changes, self.bar.ticks = self.changes, self.now
            if self.sheet.bars:  # only a pickup is shorter than the metre
                self.bar.ticks = max(self.now, self.ticks)
            self.sheet.add(self.bar)
            self.bar, self.changes, self.now = Bar(), [], 0
