"""Fitting the first guess at the key."""

from collections.abc import Sequence

import numpy as np
from scipy.special import log_softmax

from jazzlogic.corpus.gold import Gold
from jazzlogic.models.key_guess import KeyGuesser, evidence
from jazzlogic.models.surface import Floats, Surface
from jazzlogic.training.optimise import fit

PENALTY = 1.0


def train_key_guesser(songs: Sequence[Gold]) -> KeyGuesser:
    seen = np.array([evidence(Surface.of(song.piece)) for song in songs])
    right = np.eye(12)[[tonic_of(song) for song in songs]]

    def loss(weights: Floats) -> tuple[float, Floats]:
        logs = log_softmax(seen @ weights, axis=1)
        return -(logs * right).sum(), np.tensordot(np.exp(logs) - right, seen)

    return KeyGuesser(fit(loss, seen.shape[2], PENALTY, steps=50))


def tonic_of(song: Gold) -> int:
    """The stated key's root, else the last cadence's, counted from the first chord's."""
    key = song.piece.chart.key
    return ((key or song.meaning.cadences[-1]).root - song.piece.words[0].root) % 12
