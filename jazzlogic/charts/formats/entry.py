"""What the two editions of a corpus share: a song as rows of chords, durations and marks."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from jazzlogic import limits
from jazzlogic.charts.chart import Chart, Chord, Key, Measure
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.pitch import parse_key
from jazzlogic.charts.play import bar_starts, in_beats, lay_out
from jazzlogic.charts.sheet import BEAT, check_count
from jazzlogic.errors import CorpusError

Mark = tuple[str, bool, bool]  # a chord's schema, coord middle and coord end


class Annotated(NamedTuple):
    chart: Chart
    marks: list[Mark] | None
    ending: str | None = None


class Entry(NamedTuple):
    """A song of a corpus, not read yet."""

    name: str
    file: str | None
    load: Callable[[], Annotated]

    def tune(self) -> Tune:
        return Tune(None, lambda: self.load().chart)


def song_id(name: str) -> str:
    found = re.fullmatch(r"sequence-(\d+)", name)
    return found[1] if found else name


def song_name(id: str) -> str:
    return f"sequence-{id}" if re.fullmatch(r"\d+", id) else id


def published_key(text: str) -> Key | None:
    """The published songs state their original key, but stand in C."""
    return Key(0, parse_key(text).mode) if text else None


def parse_ticks(text: str, what: str) -> int:
    """A positive number of beats, written as `2`, `1.5`, `1,5` or `4/3`."""
    valid = re.fullmatch(r"\d{1,9}([.,]\d{1,20}|/[1-9]\d{0,9})?", text)
    ticks = round(Fraction(text.replace(",", ".")) * BEAT) if valid else 0
    if not ticks:
        raise CorpusError(f"the {what} {text[:40]!r} is not a positive number of beats")
    return ticks


def timed_chart(
    chords: Sequence[Chord | None], durations: Sequence[int], bar: int, bars: Sequence[int] | None
) -> Chart:
    """Chords laid end to end, over the given bars or else over as many of one length as needed."""
    *starts, end = accumulate(durations, initial=0)
    if bars is None:
        count = -(-end // bar)
        check_count(count, limits.BARS, "bars")
        bars = [bar] * count
    measures = tuple(Measure(in_beats(ticks), number) for number, ticks in enumerate(bars, 1))
    if measures and end > bar_starts(measures)[-1]:
        raise CorpusError("the durations add up to more than the bars on the 'Bars' line")
    changes = list(zip(starts, chords, strict=True))
    return Chart(lay_out(changes, end, measures), measures, in_beats(bar))
