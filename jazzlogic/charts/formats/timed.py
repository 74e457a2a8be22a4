"""From chords timed in seconds to chords timed in beats."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from statistics import median, mode
from typing import NamedTuple

from jazzlogic import limits
from jazzlogic.charts.chart import Chart, Chord, Measure
from jazzlogic.charts.play import ambiguities, in_beats, lay_out, same_symbol
from jazzlogic.charts.sheet import BEAT, Change, check_count
from jazzlogic.errors import ChartError

_STEP = BEAT // 4  # times are rounded to this, and no chord is shorter
_SLACK = 0.01  # the seconds by which annotations that are meant to meet may miss


class Span(NamedTuple):
    start: float
    end: float
    chord: Chord | None


class Beat(NamedTuple):
    time: float
    position: int | None  # in the bar, from 1


def seconds(value: object) -> float:
    try:
        time = float(str(value).replace(",", "."))
    except ValueError:
        time = -1
    if not 0 <= time < 1e7:
        raise ChartError(f"{str(value)[:40]!r} is not a time in seconds")
    return round(time, 9)


def chart_of(spans: list[Span], beats: list[Beat]) -> Chart:
    """Beats give the rhythm, and bars too if they are numbered. Else the median chord is a bar."""
    held = _held(spans)
    if not held:
        raise ChartError("there are no chord symbols in it")
    beats = sorted({beat.time: beat for beat in beats}.values())
    if len(beats) < 2:
        bar = max(median(span.end - span.start for span in held), _SLACK)
        beats = [Beat(held[0].start, None), Beat(held[0].start + bar / 4, None)]
    positions = [beat.position or 0 for beat in beats]
    scale = 4 if set(positions) == {1} else 1  # some annotations mark the downbeats alone
    changes, end = _changes(held, lambda time: scale * _count(beats, time))
    measures: list[Measure] = []
    if min(positions) > 0:
        lines = _bar_lines(positions, scale, changes[0][0], end)
        measures = [Measure(in_beats(b - a), n) for n, (a, b) in enumerate(pairwise(lines), 1)]
        changes, end = [(start - lines[0], chord) for start, chord in changes], end - lines[0]
    chords = lay_out(changes, end, measures)
    metre = mode(measure.beats for measure in reversed(measures)) if measures else 4
    return Chart(chords, tuple(measures), metre, notes=tuple(ambiguities(chords)))


def _held(spans: list[Span]) -> list[Span]:
    """The spans with a chord, in order, with a label that is written again made one."""
    held: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if held and same_symbol(span.chord, held[-1].chord) and span.start < held[-1].end + _SLACK:
            held[-1] = held[-1]._replace(end=span.end)
        elif span.chord:
            held.append(span)
    check_count(len(held), limits.CHORDS, "chords")
    return held


def _count(beats: list[Beat], time: float) -> float:
    """The beats from the first annotated one to a time, at the nearest tempo beyond the ends."""
    at = min(max(bisect_right(beats, time, key=lambda beat: beat.time), 1), len(beats) - 1) - 1
    return at + (time - beats[at].time) / (beats[at + 1].time - beats[at].time)


def _changes(spans: list[Span], count: Callable[[float], float]) -> tuple[list[Change], int]:
    def tick(time: float) -> int:
        return round(count(time) * BEAT / _STEP) * _STEP

    changes: list[Change] = []
    end = tick(spans[0].start)
    for span in spans:
        start = max(tick(span.start), changes[-1][0] + _STEP) if changes else end
        if start > end:
            changes.append((end, None))
        changes.append((start, span.chord and replace(span.chord, seconds=span[:2])))
        end = max(tick(span.end), start + _STEP)
    return changes, end


def _bar_lines(positions: list[int], scale: int, start: int, end: int) -> list[int]:
    """The ticks of the bar lines around the music, carried on where the annotation stops."""
    lines = [at * scale * BEAT for at, position in enumerate(positions) if position == 1]
    lines = lines or [(1 - positions[0]) * BEAT]
    bar = mode([b - a for a, b in pairwise(lines)] or [max(positions) * BEAT])
    check_count((max(end, lines[-1]) - min(start, lines[0])) / bar, limits.BARS, "bars")
    before = range(lines[0] - bar, start - bar, -bar)
    lines = [*reversed(before), *lines, *range(lines[-1] + bar, end + bar, bar)]
    return lines[bisect_right(lines, start) - 1 : bisect_right(lines, end - 1) + 1]
