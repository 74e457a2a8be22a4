"""Fitting the main key's finder to charts that state their keys."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jazzlogic.charts.chart import Chart
from jazzlogic.models.key_candidates import KEYS, candidates
from jazzlogic.models.main_key import key_number
from jazzlogic.models.surface import CHORUS, Floats, Surface
from jazzlogic.models.trees import Trees
from jazzlogic.solver.grammar import Grammar
from jazzlogic.training.trees import boost

TREES = 1000
# Many a stated key is only a signature. This power of the likelihood lets such charts go.
POWER = 0.5
# Made-up tunes supply rare shapes, but at a higher weight they cost accuracy on real ones.
TUNE_WEIGHT, PROGRESSION_WEIGHT = 0.1, 0.3


def train_key_finder(
    grammar: Grammar, charts: Sequence[Chart], made_up: Sequence[Chart] = ()
) -> Trees:
    """Nobody says which chord is the tonic chord, so those of a key share its credit or blame."""
    weighted = [(chart, 1.0) for chart in charts] + [(chart, _weight(chart)) for chart in made_up]
    examples = [
        (grammar.look_up(version), chart.key, weight)
        for chart, weight in weighted
        if chart.key
        for version in (chart, _as_bare_list(chart))
    ]
    found = [candidates(Surface.of(piece)) for piece, _, _ in examples]
    right = np.eye(KEYS)[[key_number(piece, key) for piece, key, _ in examples]]
    weights = np.array([[weight] for _, _, weight in examples])
    cells = np.concatenate([KEYS * chart + keys for chart, (keys, _) in enumerate(found)])

    def derivatives(scores: Floats) -> Floats:
        odds = np.exp(scores)
        totals = np.bincount(cells, odds, right.size).reshape(right.shape)
        chances = totals / totals.sum(axis=1, keepdims=True)
        heed = weights * (chances * right).sum(axis=1, keepdims=True) ** POWER
        by_key = heed * np.array([chances - right, chances * (1 - chances)])
        by_chord: Floats = by_key.reshape(2, -1)[:, cells] * odds / totals.ravel()[cells]
        return by_chord

    return boost(np.hstack([features for _, features in found]), derivatives, TREES)


def _weight(made_up: Chart) -> float:
    return PROGRESSION_WEIGHT if len(made_up.measures) < CHORUS else TUNE_WEIGHT


def _as_bare_list(chart: Chart) -> Chart:
    """Users also give chords with no rhythm, so the finder must not lean on it."""
    chords = (replace(chord, bar=None, beat=None, beats=chart.metre) for chord in chart.chords)
    return replace(chart, chords=tuple(chords), measures=())
