"""Boosted trees, against a walk down each tree and on a rule that no sum of features can state."""

import numpy as np

from jazzlogic.models.trees import Trees
from jazzlogic.training.trees import boost


def walked(trees, case):
    total = 0.0
    for features, thresholds, leaves in zip(
        trees.features, trees.thresholds, trees.leaves, strict=True
    ):
        for feature, threshold in zip(features, thresholds, strict=True):
            lower, upper = np.split(leaves, 2)
            leaves = upper if case[feature] > threshold else lower
        total += leaves.item()
    return total


def test_a_score_is_the_sum_of_the_leaves_reached():
    chance = np.random.default_rng(1)
    trees = Trees(chance.integers(6, size=(4, 3)), chance.random((4, 3)), chance.random((4, 8)))
    cases = chance.random((6, 600))
    assert np.allclose(trees.scores(cases), [walked(trees, case) for case in cases.T])


def test_boosting_learns_an_exclusive_or():
    seen, unseen = np.random.default_rng(2).random((2, 4, 1000))

    def rule(cases):
        return np.where((cases[0] > 0.5) != (cases[1] > 0.5), 1, -1)

    trees = boost(seen, lambda scores: np.array([scores - rule(seen), np.ones(1000)]), 80)
    assert np.mean(np.sign(trees.scores(unseen)) == rule(unseen)) > 0.95
