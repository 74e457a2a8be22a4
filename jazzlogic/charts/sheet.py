"""A chart as it is written: bars with their repeat signs and directions, before it is played."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from jazzlogic import limits
from jazzlogic.charts.chart import Chord, Key
from jazzlogic.errors import ChartError, LimitError

# Time is counted in whole ticks, so that triplets add up exactly. Every tuplet to 16 divides this.
BEAT = 3_603_600

HOLD: Literal["hold"] = "hold"
Slot = Chord | Literal["hold"] | None  # None is no chord
Change = tuple[int, Chord | None]  # the tick at which a chord, or no chord, begins

DIRECTION = (
    r"(?i:(?P<jump>\bD\.\s?[CS]\b\.?|\bD[CS](?=\s+al\b)|\bda\s+capo|\bdal\s+segno)"
    r"(?:\s*al\s+(?P<goal>coda|fine|[1-9](?:st|nd|rd|th)\.?(?:\s+end(?:ing|\.)?)?))?"
    r"|(?P<to_coda>\b(?:to|al)\s+(?:coda|𝄌))|(?P<coda>\bcoda\b:?|𝄌)"
    r"|(?P<fine>\bfine\b)|(?P<segno>\bsegno\b|𝄋))"
)


@dataclass(frozen=True, slots=True)
class Jump:
    """D.C. or D.S. Its goal is "coda", "fine", the number of an ending, or unstated."""

    to_segno: bool
    goal: str | int | None = None


@dataclass(slots=True)
class Bar:
    """One bar on the page. The chord before it is held until its first change."""

    ticks: int = 4 * BEAT
    changes: Sequence[Change] = ()
    section: str | None = None
    opens_repeat: bool = False
    closes_repeat: bool = False
    times: int | None = None  # how often the repeat is played, where that is stated
    endings: tuple[int, ...] = ()  # the passes that take the ending which starts here
    segno: bool = False
    coda: bool = False  # the sign, whether it marks the leap or the coda itself
    to_coda: bool = False
    fine: bool = False
    jump: Jump | None = None

    def mark(self, words: str) -> None:
        """Take up directions such as "D.S. al Coda" or "Fine"."""
        for found in re.finditer(DIRECTION, words):
            if found["jump"]:
                goal = found["goal"] and found["goal"].lower()
                ending = goal and goal[0].isdigit() and int(goal[0])
                self.jump = Jump("s" in found["jump"].lower(), ending or goal)
            else:
                setattr(self, str(found.lastgroup), True)


@dataclass(slots=True)
class Sheet:
    """What a reader gives. A `literal` sheet is taken symbol for symbol, with nothing held."""

    bars: list[Bar] = field(default_factory=list)
    title: str | None = None
    composer: str | None = None
    key: Key | None = None
    notes: list[str] = field(default_factory=list)
    order: list[int] | None = None  # the bars as played, where the format lists them
    literal: bool = False
    _first_ending: int = 0

    def add(self, bar: Bar) -> None:
        if 1 in bar.endings:
            self._first_ending = len(self.bars)
        self.bars.append(bar)
        check_count(len(self.bars), limits.BARS, "bars")
        check_count(len(bar.changes), limits.CHORDS, "chords")

    def close_repeat(self, times: int | None = None) -> None:
        """Put a repeat sign after the latest bar."""
        if not self.bars:
            raise ChartError("a repeat ends before the first bar")
        self.bars[-1].closes_repeat = True
        self.bars[-1].times = times or self.bars[-1].times

    def earlier(self, bar: Bar, distance: int = 1) -> Sequence[Change]:
        """The changes that a sign for repeating a bar stands for, in the next bar to be added."""
        at = len(self.bars)
        if bar.endings and 1 not in bar.endings:  # it follows the bar before the first ending
            at = self._first_ending or at
        if at < distance:
            raise ChartError("a sign repeats the bar before, but there is none")
        return self.bars[at - distance].changes


def share(slots: Sequence[Slot], ticks: int) -> list[Change]:
    """Slots share their bar equally, except that three in 4/4 last 2, 1 and 1 beats."""
    count = len(slots)
    if count == 3 and ticks == 4 * BEAT:
        return place(slots, (0, 2 * BEAT, 3 * BEAT))
    return place(slots, [ticks * index // count for index in range(count)])


def place(slots: Sequence[Slot], starts: Sequence[int]) -> list[Change]:
    pairs = zip(starts, slots, strict=False)
    return [(start, slot) for start, slot in pairs if not isinstance(slot, str)]


def parse_metre(text: str) -> int:
    """The ticks in a bar of a metre such as `3/4`, `5 4`, `3+2/8` or `C`."""
    found = re.fullmatch(r"(\d{1,3}(?:\+\d{1,3})*)(?:\s*[/ ]\s*\d{1,2})?", text.strip())
    beats = sum(map(int, found[1].split("+"))) if found else {"C": 4, "C|": 2}.get(text.strip(), 0)
    if not 0 < beats <= limits.BAR_BEATS:
        raise ChartError(f"{text[:40]!r} is not a metre; write one such as '3/4'")
    return beats * BEAT


def check_length(text: str) -> None:
    check_count(len(text), limits.CHART_CHARACTERS, "characters")


def check_count(count: float, limit: int, things: str) -> None:
    if count > limit:
        raise LimitError(f"the chart has more than the limit of {limit:,} {things}")
