"""The key that a musician would write at the top of the chart.

It only names things. It is fitted to charts with stated keys, which may be the very tunes that a
corpus holds, so no score of a reading depends on it: the supertagger has `key_guess` instead.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import numpy as np

from jazzlogic import paths
from jazzlogic.charts.chart import Key, Mode
from jazzlogic.models.key_guess import evidence
from jazzlogic.models.store import Model
from jazzlogic.models.surface import Floats, Surface
from jazzlogic.solver.terms import Piece

MODES: tuple[Mode, Mode] = ("major", "minor")
# A few chords say little by their statistics, so there the reading's own tonics decide.
_TONIC_BONUS = 40.0


@dataclass(frozen=True)
class KeyFinder:
    """`weights` has a row for each of `key_guess.evidence`'s features, and a column a mode."""

    weights: Floats

    def main_key(self, piece: Piece, tonics: Collection[Key]) -> Key:
        first = piece.words[0].root
        scores = evidence(Surface.of(piece)) @ self.weights
        for key in set(tonics):
            scores[(key.root - first) % 12, MODES.index(key.mode)] += _TONIC_BONUS / len(
                piece.words
            )
        root, mode = divmod(int(np.argmax(scores)), len(MODES))
        return Key((first + root) % 12, MODES[mode])


@cache
def shipped_key_finder() -> KeyFinder:
    return Model(paths.KEY_MODEL).part("main key", KeyFinder)
