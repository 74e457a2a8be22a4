"""Other endings for songs that end on their tonic, as a corpus does and real charts do not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from jazzlogic.charts.chart import Chord, Measure
from jazzlogic.corpus.gold import Gold, derive
from jazzlogic.corpus.song import Label, Song
from jazzlogic.errors import CorpusError
from jazzlogic.solver.grammar import Grammar


def with_turnaround(grammar: Grammar, gold: Gold) -> Gold | None:
    """The song with one of its own cadences added to lead back to the start, if it has one."""
    chords, labels = gold.piece.chart.chords, gold.song.labels or ()
    if gold.meaning.cadences[-1].goal != "point":
        return None
    metre = gold.piece.chart.metre
    for start, end in sorted(_approaches(gold), key=lambda span: (span[0] - span[1], -span[0])):
        beats = sum(chord.beats for chord in chords[start:end])
        if beats > 2 * metre:
            continue
        # The final tonic makes room where it can, and otherwise fills up its bar.
        last = chords[-1]
        held = last.beats - beats if last.beats > beats else last.beats + -beats % metre
        longer = [*chords[:-1], replace(last, beats=held), *chords[start:end]]
        variant = _derived(grammar, gold, longer, [*labels, *labels[start:end]])
        if variant and variant.meaning.cadences[-1].goal == "start":
            return variant
    return None


def cut_short(grammar: Grammar, gold: Gold) -> Gold | None:
    """The song up to its last cadence, without the tonic that the cadence expects."""
    points = gold.meaning.cadences[-1].points
    if gold.meaning.cadences[-1].goal != "point" or len(points) < 2:
        return None
    end, labels = points[-1].chord, gold.song.labels or ()
    return _derived(grammar, gold, gold.piece.chart.chords[:end], labels[:end])


def _approaches(gold: Gold) -> Iterator[tuple[int, int]]:
    """The spans from the start of a cadence up to each of its later points."""
    for cadence in gold.meaning.cadences:
        for point in cadence.points[1:]:
            yield cadence.points[0].chord, point.chord


def _derived(
    grammar: Grammar, gold: Gold, chords: Sequence[Chord], labels: Sequence[Label]
) -> Gold | None:
    chart = gold.piece.chart
    placed, now = [], 0.0
    for chord in chords:
        placed.append(replace(chord, bar=int(now // chart.metre) + 1, beat=now % chart.metre + 1))
        now += chord.beats
    measures = tuple(Measure(chart.metre, bar + 1) for bar in range(int(now // chart.metre) + 1))
    variant = replace(chart, chords=tuple(placed), measures=measures)
    with suppress(CorpusError):
        return derive(grammar, Song(gold.song.id, variant, tuple(labels)))
    return None
