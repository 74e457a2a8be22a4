"""From written bars to a chart: follow the form, hold chords, and give each its place in time."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from jazzlogic import limits
from jazzlogic.charts.chart import Chart, Chord, Measure
from jazzlogic.charts.form import playing_order
from jazzlogic.charts.sheet import BEAT, Change, Sheet, check_count
from jazzlogic.charts.symbols import rival_reading, spell
from jazzlogic.errors import ChartError


def play(sheet: Sheet) -> Chart:
    """The sheet played through once."""
    order = playing_order(sheet.bars) if sheet.order is None else sheet.order
    changes: list[Change] = []
    measures = []
    sounding: Chord | None = None
    now = 0
    for index in order:
        bar = sheet.bars[index]
        measures.append(Measure(in_beats(bar.ticks), index + 1, bar.section))
        for start, chord in bar.changes:
            if start < bar.ticks and (sheet.literal or not same_symbol(chord, sounding)):
                changes.append((now + start, chord))
                sounding = chord
        now += bar.ticks
        check_count(len(changes), 2 * limits.CHORDS, "chords and rests")
    chords = lay_out(changes, now, measures)
    metre = Counter(measure.beats for measure in reversed(measures)).most_common(1)[0][0]
    notes = (*sheet.notes, *ambiguities(chords))
    return Chart(chords, tuple(measures), metre, sheet.title, sheet.composer, sheet.key, notes)


def without_bars(chart: Chart) -> Chart:
    chords = (replace(chord, bar=None, beat=None, written_bar=None) for chord in chart.chords)
    return replace(chart, chords=tuple(chords), measures=())


def lay_out(changes: Sequence[Change], end: int, measures: Sequence[Measure]) -> tuple[Chord, ...]:
    """Each chord with its bar, beat and length, from the ticks at which the changes fall."""
    bar_lines = bar_starts(measures)
    stops = [start for start, _ in changes[1:]] + [end]
    chords = []
    for (start, chord), stop in zip(changes, stops, strict=False):
        if chord is None:
            continue
        bar = beat = written = None
        if measures:
            bar = bisect_right(bar_lines, start)
            beat, written = 1 + in_beats(start - bar_lines[bar - 1]), measures[bar - 1].written
        # Several times as fast as dataclasses.replace, and every chord passes through here.
        chords.append(
            Chord(
                chord.symbol, chord.root, chord.bass, chord.third, chord.fifth, chord.seventh,
                chord.additions, bar, beat, in_beats(stop - start), written, chord.seconds,
            )
        )  # fmt: skip
    if not chords:
        raise ChartError("there are no chord symbols in it")
    check_count(len(chords), limits.CHORDS, "chords")
    return tuple(chords)


def bar_starts(measures: Sequence[Measure]) -> list[int]:
    """The tick at which each bar starts, and then the one at which the last ends."""
    return list(accumulate((round(measure.beats * BEAT) for measure in measures), initial=0))


def in_beats(ticks: int) -> float:
    return ticks / BEAT if ticks % BEAT else ticks // BEAT


def same_symbol(one: Chord | None, other: Chord | None) -> bool:
    return one is other or (one is not None and other is not None and one.symbol == other.symbol)


def ambiguities(chords: Iterable[Chord]) -> list[str]:
    """A note on each spelling that has a second reading."""
    distinct = {chord.symbol: chord for chord in chords}
    notes = [
        f"{symbol} is read as {spell(chord)}, though it can also mean {rival}"
        for symbol, chord in distinct.items()
        if (rival := rival_reading(symbol))
    ]
    if "H" in (initials := {symbol[0] for symbol in distinct}) and "B" in initials:
        notes.append("B is read as B natural, though beside H it can also mean Bb")
    return notes
