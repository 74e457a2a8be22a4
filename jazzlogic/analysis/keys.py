"""The main key of a reading, and through the grammar's rules its local keys."""

from collections.abc import Sequence
from itertools import groupby

from jazzlogic.analysis.phrases import Phrase
from jazzlogic.charts.chart import Key
from jazzlogic.models.main_key import KeyOdds
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import Stay, local_keys

_APPROACH_BARS = 2  # a longer cadence does no more to settle a key


def main_key(odds: KeyOdds, phrases: Sequence[Phrase]) -> Key:
    """A tune may be in a key that it never settles in, but a mere progression has no room to."""
    likeliest = odds.likeliest()
    keys = [phrase.key for phrase in reversed(phrases)]
    if odds.surface.is_progression and all(key.root != likeliest.root for key in keys):
        return max(keys, key=odds.of)
    return likeliest


def chord_keys(grammar: Grammar, home: Key, phrases: Sequence[Phrase]) -> list[Key]:
    """The local key of each chord."""
    runs = [list(run) for _, run in groupby(phrases, key=lambda phrase: phrase.key)]
    keys: list[Key] = []
    for run, (pivot, key) in zip(
        runs, local_keys(grammar, home, list(map(_stay, runs))), strict=True
    ):
        length = sum(phrase.chords for phrase in run)
        before = keys[-1:] * min(pivot, run[0].chords - 1)
        keys += before + [key] * (length - len(before))
    return keys


def _stay(run: Sequence[Phrase]) -> Stay:
    bars = sum(phrase.rest + min(phrase.bars - phrase.rest, _APPROACH_BARS) for phrase in run)
    approach = next((phrase.approach for phrase in run if phrase.approach), ())
    return Stay(run[0].key, run[0].type, bars, approach)
