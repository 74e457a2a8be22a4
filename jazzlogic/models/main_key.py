"""The key that a musician would write at the top of the chart.

It is fitted to charts with stated keys, which may be the very tunes that a corpus holds. So the
supertagger goes by `key_guess` instead, wherever that can serve.
"""

from functools import cache

import numpy as np

from jazzlogic import paths
from jazzlogic.charts.chart import Key, Mode
from jazzlogic.models.key_candidates import KEYS, candidates
from jazzlogic.models.store import Model
from jazzlogic.models.surface import Surface
from jazzlogic.models.trees import Trees
from jazzlogic.solver.terms import Piece

PART = "main key"
_MODES: tuple[Mode, Mode] = ("major", "minor")


class KeyOdds:
    """How likely each key is for one piece: the sum over the chords that could be its tonic."""

    def __init__(self, piece: Piece, trees: Trees | None = None) -> None:
        self.surface = Surface.of(piece)
        keys, features = candidates(self.surface)
        self._piece = piece
        self._odds = np.bincount(keys, np.exp((trees or shipped_trees()).scores(features)), KEYS)

    def of(self, key: Key) -> float:
        return float(self._odds[key_number(self._piece, key)])

    def likeliest(self) -> Key:
        root, mode = divmod(int(np.argmax(self._odds)), len(_MODES))
        return Key((self._piece.words[0].root + root) % 12, _MODES[mode])


def key_number(piece: Piece, key: Key) -> int:
    return (key.root - piece.words[0].root) % 12 * len(_MODES) + _MODES.index(key.mode)


@cache
def shipped_trees() -> Trees:
    return Model(paths.KEY_MODEL).part(PART, Trees)
