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
# In bars. A mere progression says little by its statistics, so its key is one of its tonics.
_SHORTEST_TUNE = 12


@dataclass(frozen=True)
class KeyFinder:
    """`weights` has a row for each of `key_guess.evidence`'s features, and a column a mode."""

    weights: Floats

    def main_key(self, piece: Piece, tonics: Collection[Key]) -> Key:
        first = piece.words[0].root
        surface = Surface.of(piece)
        scores = evidence(surface) @ self.weights
        if surface.end < _SHORTEST_TUNE:
            heard = np.full_like(scores, -np.inf)
            for key in tonics:
                heard[(key.root - first) % 12, MODES.index(key.mode)] = 0
            scores += heard
        root, mode = divmod(int(np.argmax(scores)), len(MODES))
        return Key((first + root) % 12, MODES[mode])


@cache
def shipped_key_finder() -> KeyFinder:
    return Model(paths.KEY_MODEL).part("main key", KeyFinder)
