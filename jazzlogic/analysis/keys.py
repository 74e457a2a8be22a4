"""The main key of a reading, and through the grammar's rules its local keys."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from jazzlogic.charts.chart import Key
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import Stay, local_keys


@dataclass(frozen=True, slots=True)
class Phrase:
    """A cadence, with its tonic if that sounds. `rest` is the tonic's own share of its `bars`."""

    key: Key
    type: str
    chords: int
    bars: float
    rest: float
    prepared: bool


def main_key(phrases: Sequence[Phrase]) -> Key:
    total = sum(phrase.bars for phrase in phrases) or 1
    votes: dict[Key, float] = defaultdict(float)
    for phrase in phrases:
        votes[phrase.key] += phrase.bars / total
    sounding = [phrase for phrase in phrases if phrase.rest] or phrases
    votes[sounding[-1].key] += 0.4
    votes[sounding[0].key] += 0.1
    return max(votes, key=votes.__getitem__)


def chord_keys(grammar: Grammar, home: Key, phrases: Sequence[Phrase]) -> list[Key]:
    """The local key of each chord."""
    runs = [list(run) for _, run in groupby(phrases, key=lambda phrase: phrase.key)]
    stays = [
        Stay(
            run[0].key,
            run[0].type,
            sum(phrase.bars for phrase in run),
            any(phrase.prepared for phrase in run),
        )
        for run in runs
    ]
    keys = local_keys(grammar, home, stays)
    return [
        key
        for key, run in zip(keys, runs, strict=True)
        for _ in range(sum(phrase.chords for phrase in run))
    ]
