"""A reading as a row of phrases, each a cadence with its tonic."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from jazzlogic.charts.chart import Key
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import Cadence, expected_mode
from jazzlogic.solver.terms import Piece, Word


class Phrase(NamedTuple):
    """The tonic has this `key` and `type`, and `rest` of the `bars`: none if it never sounds."""

    key: Key
    type: str
    chords: int
    bars: float
    rest: float
    approach: Sequence[Word]


def phrases_of(
    grammar: Grammar, piece: Piece, cadences: Sequence[Cadence], modifiers: Container[int] = ()
) -> list[Phrase]:
    chart, words = piece.chart, piece.words
    bars = [
        chord.beats / (chart.measures[chord.bar - 1].beats if chord.bar else chart.metre)
        for chord in chart.chords
    ]
    starts = [cadence.points[0].chord for cadence in cadences]
    phrases: list[Phrase] = []
    for cadence, start, end in zip(cadences, starts, [*starts[1:], len(words)], strict=True):
        root, arrival = cadence.root, cadence.points[-1].chord if cadence.goal == "point" else end
        approach = words[start:arrival]
        if cadence.goal == "point":
            function = cadence.points[-1].function
            own = (
                at
                for at in range(arrival, end)
                if at not in modifiers or _could_stand_alone(words[at], root, function)
            )
            tonic = words[next(own, arrival)]
            key, type_ = Key(root, tonic.modes[root]), tonic.type
        elif cadence.goal == "start" and phrases:
            key, type_ = phrases[0].key, phrases[0].type
            # A turnaround prepares the opening tonic as a cadence would.
            phrases[0] = phrases[0]._replace(approach=phrases[0].approach or approach[-1:])
        else:
            key, type_ = Key(root, expected_mode(grammar, approach)), ""
        length, rest = sum(bars[start:end]), sum(bars[arrival:end])
        phrases.append(Phrase(key, type_, end - start, length, rest, approach))
    return phrases


def _could_stand_alone(word: Word, root: int, function: str) -> bool:
    """In `Cmaj7 Cm7` the first chord gives the mode, but in `Cdim7 Cmaj7` the second."""
    plain = (entry.tag for entry in word.entries if not entry.modifier)
    return word.root == root and any(tag.function == function and not tag.offset for tag in plain)
