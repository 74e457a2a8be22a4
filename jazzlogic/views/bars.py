"""A chart as it stands on a page: bars, and in each what starts or goes on there."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from jazzlogic.charts.chart import Chart
from jazzlogic.views.lettering import plain

NO_CHORD = "N.C."
_SLACK = 1e-6


class Slot(NamedTuple):
    """A chord's share of one bar. It is `held` if it began earlier, and None in a gap."""

    chord: int | None
    beats: float
    held: bool = False


@dataclass(frozen=True, slots=True)
class Bar:
    """`metre` is set where the number of beats changes."""

    number: int
    slots: tuple[Slot, ...]
    section: str = ""
    metre: str = ""


def onsets(chart: Chart) -> list[float]:
    """The beat on which each chord starts, counted from 0."""
    if not chart.measures:
        return list(accumulate((chord.beats for chord in chart.chords[:-1]), initial=0.0))
    lines = bar_lines(chart)
    return [lines[(chord.bar or 1) - 1] + (chord.beat or 1) - 1 for chord in chart.chords]


def bar_lines(chart: Chart) -> list[float]:
    return list(accumulate((measure.beats for measure in chart.measures), initial=0.0))


def bars_of(chart: Chart) -> list[Bar]:
    """In a chart without bars, each chord stands for one."""
    if not chart.measures:
        return [Bar(index + 1, (Slot(index, 1),)) for index in range(len(chart.chords))]
    starts, lines = onsets(chart), bar_lines(chart)
    bars: list[Bar] = []
    chord, beats = 0, 4.0
    for number, measure in enumerate(chart.measures, 1):
        now, end = lines[number - 1], lines[number]
        slots = []
        while now < end - _SLACK:
            start = starts[chord] if chord < len(starts) else end
            if start > now + _SLACK:
                slots.append(Slot(None, min(start, end) - now))
            else:
                stop = start + chart.chords[chord].beats
                slots.append(Slot(chord, min(stop, end) - now, start < now - _SLACK))
                chord += stop < end + _SLACK
            now += slots[-1].beats
        metre = "" if measure.beats == beats else f"{measure.beats:.3g}"
        bars.append(Bar(number, tuple(slots), plain(measure.section or ""), metre))
        beats = measure.beats
    return bars
