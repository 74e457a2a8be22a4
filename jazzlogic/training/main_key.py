"""Fitting the main key's finder to charts that state their keys."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from jazzlogic.charts.chart import Chart
from jazzlogic.models.key_guess import evidence
from jazzlogic.models.main_key import MODES, KeyFinder
from jazzlogic.models.surface import Floats, Surface
from jazzlogic.solver.grammar import Grammar
from jazzlogic.training.optimise import fit

PENALTY = 1.5
# Many a stated key is only a signature. This power of the likelihood lets such charts go.
POWER = 0.6
_BY_MODE = np.array([[1, 1], [0.5, 0], [0, 0.5]])  # a shared weight, and one for each mode


def train_key_finder(grammar: Grammar, charts: Sequence[Chart]) -> KeyFinder:
    pieces = [(grammar.look_up(chart), chart.key) for chart in charts if chart.key]
    seen = np.array([evidence(Surface.of(piece)) for piece, _ in pieces])
    right = np.zeros((len(pieces), 12, len(MODES)))
    for row, (piece, key) in zip(right, pieces, strict=True):
        row[(key.root - piece.words[0].root) % 12, MODES.index(key.mode)] = 1
    # What stands on the tonic itself matters most.
    scales = np.where(np.arange(seen.shape[2]) % 12 == 0, 2.2, 1)[:, None]

    def table(weights: Floats) -> Floats:
        by_mode: Floats = scales * weights.reshape(-1, len(_BY_MODE)) @ _BY_MODE
        return by_mode

    def loss(weights: Floats) -> tuple[float, Floats]:
        chances = softmax(seen @ table(weights), axis=(1, 2))
        fits = (chances * right).sum(axis=(1, 2)) ** POWER
        errors = (chances - right) * fits[:, None, None]
        gradient = scales * np.tensordot(seen, errors, ((0, 1), (0, 1))) @ _BY_MODE.T
        return float((1 - fits).sum() / POWER), gradient.ravel()

    return KeyFinder(table(fit(loss, seen.shape[2] * len(_BY_MODE), PENALTY, steps=50)).round(4))
