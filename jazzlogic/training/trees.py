"""Gradient boosting, for any loss that gives its first two derivatives."""

from collections.abc import Callable

import numpy as np

from jazzlogic.models.surface import Floats, Ints
from jazzlogic.models.trees import Trees

DEPTH = 5
RATE = 0.05
PENALTY = 10.0
TRIES = 12  # the best of a few random questions overfits less than the best of all


def boost(cases: Floats, derivatives: Callable[[Floats], Floats], trees: int) -> Trees:
    """`derivatives` takes each case's score, and gives a row of slopes and one of curvatures."""
    chance = np.random.default_rng(0)
    low, high = np.quantile(cases, (0.005, 0.995), axis=1)
    features = np.zeros((trees, DEPTH), dtype=int)
    thresholds, leaves = np.zeros((trees, DEPTH)), np.zeros((trees, 2**DEPTH))
    scores = np.zeros(cases.shape[1])
    for tree in range(trees):
        pulls, leaf = derivatives(scores), np.zeros(len(scores), dtype=int)
        for level in range(DEPTH):
            tried = chance.integers(len(cases), size=TRIES)
            cuts = chance.uniform(low[tried], high[tried])
            answers = cases[tried] > cuts[:, None]
            best = np.argmax([_gain(pulls, 2 * leaf + answer) for answer in answers])
            features[tree, level], thresholds[tree, level] = tried[best], cuts[best]
            leaf = 2 * leaf + answers[best]
        slope, curvature = _by_leaf(pulls, leaf)
        leaves[tree] = -RATE * slope / (curvature + PENALTY)
        scores += leaves[tree, leaf]
    return Trees(features, thresholds, leaves.round(5))


def _gain(pulls: Floats, leaf: Ints) -> float:
    slope, curvature = _by_leaf(pulls, leaf)
    return float((slope**2 / (curvature + PENALTY)).sum())


def _by_leaf(pulls: Floats, leaf: Ints) -> Floats:
    return np.array([np.bincount(leaf, row, 2**DEPTH) for row in pulls])
